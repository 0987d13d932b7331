from dataclasses import replace

import pytest
from django.urls import reverse

from scoring.engine.presets import PRESETS
from scoring.models import Game
from scoring.services.games import play_again, start_game
from scoring.services.house_rules import save_house_rules, set_default_rules
from tests.no_script import boxes_of, send, successes
from tests.tables import FOUR, played, reread, won

CUBAN = PRESETS["cuban"]


def test_a_quick_games_form_shows_its_target(client, db):
    url = client.post(reverse("quick-game"))["Location"] + "rules/"
    page = send(client, client.get(url), {"rules": "cuban", "target": 150})
    assert ("to 150" in successes(page), boxes_of(client.get(url))["target"]) == (True, "150")
    assert successes(send(client, client.get(url), {"rules": "cuban"})) == ""
    assert Game.objects.get().rules["target"] == 150


@pytest.fixture
def house(club, owner, client):
    client.force_login(owner)
    return save_house_rules(club=club, user=owner, name="Casa", rules=CUBAN)


def finished(club, rules=CUBAN):
    game = start_game(club=club, user=None, rules=rules, sides=FOUR)
    return played(game, won(1, 110), won(1, 100))


@pytest.mark.parametrize(("own", "then"), [(200, 150), (120, 120)])
def test_another_says_that_the_rules_have_changed_and_offers_them(
    client, club, owner, house, own, then
):
    game = finished(club, replace(CUBAN, target=own))
    new = replace(CUBAN, target=150, tie="opener")
    save_house_rules(club=club, user=owner, name="La Casa", rules=new, saved=house)
    page = client.post(f"/games/{game.pk}/again/", follow=True)
    assert "now plays by “La Casa”" in page.text
    following = page.context["game"]
    url = f"/games/{following.pk}/rules/present/"
    assert url in page.text
    pages = [client.post(url, follow=True) for _ in "12"]
    assert [(bool(successes(p)), url in p.text) for p in pages] == [(True, False), (False, False)]
    assert [reread(following).rules[key] for key in ("target", "tie")] == [then, "opener"]
    assert reread(game).rules["tie"] == "void"


def test_rules_for_another_table_are_told_of_and_not_offered(client, club, owner, house):
    another = play_again(game=finished(club))
    assert "now plays by" not in client.get(another.get_absolute_url()).text
    set_default_rules(club=club, user=owner, choice="double-six-solo")
    page = client.get(another.get_absolute_url()).text
    assert ("start a new game" in page, "rules/present/" in page) == (True, False)
