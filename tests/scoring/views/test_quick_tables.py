"""A quick game's players and names, and those that a phone began with no signal."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.engine.presets import PRESETS
from scoring.errors import BadInput, Conflict, Throttled
from scoring.models import Game, Install
from scoring.queries.lineup import lineup_of
from scoring.queries.sheet import rules_of
from scoring.services import quick
from scoring.services.games import play_again
from tests.tables import played, reread, won

pytestmark = pytest.mark.django_db
LINK, PHONE = "a1" * 16, "b2" * 16


def tap(client, **typed):
    return Game.objects.get(link=client.post("/games/quick/", typed).url.split("/")[2])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_two_three_or_four_play_each_alone(client, players):
    pairs, game = tap(client), tap(client, players=players)
    assert (game != pairs, game.totals) == (True, [0] * players)
    assert played(game, won(players, 120), won(players, 80)).winner == players
    assert lineup_of(game, rules_of(game)).sides[-1] == f"Player {players}"


def test_the_rules_page_seats_another_number_and_refuses_an_impossible_one(client):
    game = quick.name_sides(game=tap(client), names=["Ana y Luis"])
    url = game.get_absolute_url() + "rules/"
    assert client.post(url, {"rules": "double-six", "players": "5"}).status_code == 422
    assert client.post("/games/quick/", {"players": "5"}).status_code == 422
    client.post(url, {"rules": "double-six", "players": "3"})
    rules = rules_of(reread(game))
    assert (rules.set, rules.sides, rules.drawing, reread(game).side_names) == (6, 3, True, [])
    assert client.get(url).context["form"]["players"].value() == "3"


def test_names_stay_through_otra_and_start_the_claim(client, club, secretary):
    game = tap(client)
    url = game.get_absolute_url()
    client.post(url + "names/", {"name_1": " Ana  y Luis", "name_2": ""})
    assert (reread(game).side_names, reread(game).revision) == (["Ana y Luis", ""], 0)
    following = quick.play_quick_again(game=played(game, won(1, 200)), browser=game.browser)
    assert lineup_of(following, rules_of(following)).sides == ("Ana y Luis", "Them")

    client.force_login(secretary)
    form = client.get(f"{url}claim/{club.pk}/").context["form"]
    assert [form[f"seat_{seat}"].value() for seat in "1234"] == ["Ana", None, "Luis", None]
    quick.claim(game=game, club=club, user=secretary, sides=[["Ana", "Luis"], ["Eva", "Raúl"]])
    assert [each.side_names for each in club.games.all()] == [[], []]
    with pytest.raises(Conflict, match="by their players"):
        quick.name_sides(game=reread(game), names=["Los Tigres"])


@pytest.mark.parametrize(
    ("typed", "box"),
    [
        ({"name_1": "Raúl", "name_2": "raul"}, "name_2"),
        ({"name_1": "them"}, "name_1"),
        ({"name_2": "x" * 81}, "name_2"),
    ],
)
def test_names_that_read_alike_or_are_too_long_are_refused(client, typed, box):
    game = tap(client)
    page = client.post(game.get_absolute_url() + "names/", typed)
    assert (page.status_code, list(page.context["form"].errors)) == (422, [box])
    assert (typed[box] in page.text, reread(game).side_names) == (True, [])


def hours_ago(game):
    return round((timezone.now() - reread(game).played_at) / timedelta(hours=1))


def test_a_game_begun_on_a_phone_arrives_once_with_its_time_of_play(client):
    game = quick.start_on_phone(link=LINK, browser=PHONE, rules=PRESETS["spanish"], age=5 * 3600)
    assert quick.start_on_phone(link=LINK, browser=PHONE) == game
    assert (hours_ago(game), rules_of(game).target, Game.objects.count()) == (5, 300, 1)
    assert client.get(f"/games/{LINK}/").status_code == 200
    played(game, won(1, 150), won(1, 150))
    assert hours_ago(quick.play_quick_again(game=game, browser=PHONE, age=4 * 3600)) == 4


@pytest.mark.parametrize(("age", "hours"), [(-7200, 0), (10**30, 365 * 24)])
def test_a_phones_clock_cannot_put_a_game_in_the_future_or_out_of_range(age, hours):
    assert hours_ago(quick.start_on_phone(link=LINK, browser=PHONE, age=age)) == hours


def test_otra_with_no_signal_is_on_the_day_that_it_was_played(game):
    Game.objects.filter(pk=game.pk).update(played_at=timezone.now() - timedelta(days=3))
    following = play_again(game=played(game, won(1, 200)), age=48 * 3600)
    assert following.day == game.club.day_of(timezone.now() - timedelta(days=2))
    # It never comes before the game that it follows.
    third = play_again(game=played(following, won(1, 200)), age=99 * 3600)
    assert third.played_at > following.played_at


def test_games_from_a_phone_meet_the_same_limits_and_switch(monkeypatch):
    for link in ("", "A1" * 16, "a1" * 8, LINK + "\n"):
        with pytest.raises(BadInput, match="32 hexadecimal"):
            quick.start_on_phone(link=link, browser=PHONE)
    monkeypatch.setattr(quick, "HOURLY_FOR_A_BROWSER", 1)
    quick.start_on_phone(link=LINK, browser=PHONE, age=9 * 3600)
    with pytest.raises(Throttled):
        quick.start_on_phone(link="c3" * 16, browser=PHONE, age=8 * 3600)
    Install.objects.update_or_create(pk=1, defaults={"quick_games": False})
    with pytest.raises(Conflict, match="turned off"):
        quick.start_on_phone(link="c3" * 16, browser="d4" * 16)
    assert Game.objects.count() == 1
