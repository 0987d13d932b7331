from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring.engine.presets import PRESETS
from scoring.errors import Conflict
from scoring.models import Change, Game, Install
from scoring.services import editing, quick
from tests.factories import MembershipFactory, PlayerFactory
from tests.tables import played, reread, won

pytestmark = pytest.mark.django_db
NAMES = {"seat_1": "Ana", "seat_2": "Eva", "seat_3": "Luis", "seat_4": "Raúl"}


def tap(client):
    return Game.objects.get(link=client.post("/games/quick/").url.split("/")[2])


def age(game, days):
    then = timezone.now() - timedelta(days=days)
    Game.objects.filter(pk=game.pk).update(played_at=then, updated_at=then)


def test_one_tap_opens_a_pad_that_the_phone_finds_again(client):
    url = tap(client).get_absolute_url()
    assert tap(client).get_absolute_url() == url
    hand = {"mode": "points", "winner": 2, "points": 35, "revision": 0}
    page = client.post(url, hand, follow=True, headers={"Accept-Language": "es"})
    assert "35 para Ellos" in page.text
    assert url in client.get("/").text
    assert url not in Client().get("/").text


def test_only_the_link_opens_it(client):
    game = tap(client)
    assert len(game.link) == 32
    assert Client().get(game.get_absolute_url()).status_code == 200
    assert client.get(f"/games/{game.pk}/").status_code == 404


def test_the_owner_can_turn_it_off(client):
    game = tap(client)
    Install.objects.update_or_create(pk=1, defaults={"quick_games": False})
    assert "/games/quick/" not in client.get("/").text
    assert client.post("/games/quick/").status_code == 409
    assert client.get(game.get_absolute_url()).status_code == 404


def test_one_phone_is_throttled_and_the_rest_of_the_hall_is_not(client, monkeypatch):
    monkeypatch.setattr(quick, "HOURLY_FOR_A_BROWSER", 2)
    monkeypatch.setattr(quick, "HOURLY_FOR_THE_INSTALL", 3)
    games = [played(tap(client), won(1, 200)) for _ in range(2)]
    assert client.post("/games/quick/").status_code == 429
    assert client.post(games[0].get_absolute_url() + "again/").status_code == 429
    assert [Client().post("/games/quick/").status_code for _ in range(2)] == [302, 429]
    age(games[0], days=1)
    assert client.post("/games/quick/").status_code == 302


def test_a_game_with_no_club_takes_only_so_many_changes(client, monkeypatch):
    monkeypatch.setattr(editing, "MAX_CHANGES_WITHOUT_CLUB", 2)
    with pytest.raises(Conflict, match="too many changes"):
        played(tap(client), won(1, 1), won(1, 2), won(1, 3))


def test_an_abandoned_game_expires_and_a_clubs_never(client, game):
    abandoned, resting = played(tap(client), won(1, 5)), played(tap(client), won(1, 5))
    age(abandoned, days=31)
    age(resting, days=29)
    age(game, days=400)
    assert client.get(abandoned.get_absolute_url()).status_code == 404
    assert abandoned.link not in client.get("/").text
    new = tap(Client())
    assert set(Game.objects.all()) == {resting, game, new}
    assert not Change.objects.filter(game=None).exists()


def test_the_rules_change_only_before_the_first_hand(client):
    game = tap(client)
    url = game.get_absolute_url() + "rules/"
    client.post(url, {"rules": "double-six-solo", "target": 50})
    assert played(game, won(4, 50)).winner == 4
    assert client.post(url, {"rules": "cuban"}).status_code == 409


def test_a_member_claims_the_evening_by_naming_the_players(client, club, secretary):
    for name in NAMES.values():
        PlayerFactory(club=club, name=name)
    game = played(tap(client), won(2, 200))
    link = game.get_absolute_url()
    client.post(link + "again/")
    assert client.get(link + "claim/").url.startswith("/login/")
    client.force_login(secretary)
    client.post(client.get(link + "claim/").url, NAMES)
    assert [each.seats.count() for each in club.games.all()] == [4, 4]
    page = Client().get(link, follow=True).text
    assert "Game to Eva / Raúl" in page
    assert Client().post(link + "undo/", {"revision": 1}).url.startswith("/login/")


def test_a_game_is_claimed_only_into_ones_own_club(client, club, outsider):
    game = tap(client)
    url = game.get_absolute_url() + "claim/"
    client.force_login(outsider)
    second = MembershipFactory(user=outsider).club
    assert second.name in client.get(url).text
    assert client.post(f"{url}{club.pk}/", NAMES).status_code == 403
    assert reread(game).club is None


def test_a_game_for_another_kind_of_table_is_not_claimed_with_the_rest(client, club, secretary):
    first = played(tap(client), won(2, 200))
    second = quick.play_quick_again(game=first, browser=first.browser)
    quick.change_rules(game=second, rules=PRESETS["double-six-solo"])
    quick.claim(game=first, club=club, user=secretary, sides=[["Ana", "Luis"], ["Eva", "Raúl"]])
    assert (list(club.games.all()), reread(second).follows) == ([first], None)
