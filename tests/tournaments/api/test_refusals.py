import pytest

from scoring.models import Player
from tests.tournaments.event import ok, refused
from tournaments.models import Tournament

ROBIN = {"format": "round-robin"}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": " "}, "name"),
        ({"stages": []}, "stages"),
        ({"stages": [{"format": "ladder"}]}, "stages.0.format"),
        ({"stages": [ROBIN | {"best_of": 2}]}, "stages.0.best_of"),
        ({"stages": [ROBIN | {"legs": 10**30}]}, "stages.0.legs"),
        ({"stages": [ROBIN | {"target": 0}]}, "stages.0.target"),
        ({"stages": [ROBIN | {"third_place": True}]}, "stages.0.third_place"),
        ({"stages": [ROBIN | {"boards": 2}]}, "stages.0.boards"),
        ({"stages": [ROBIN, {"format": "knockout", "advance": 2}]}, "stages.1.advance"),
        ({"tiebreaks": ["luck"]}, "tiebreaks"),
        ({"tiebreaks": ["wins", "wins"]}, "tiebreaks"),
        ({"tiebreaks": []}, "tiebreaks"),
        ({"match_points": [3, 1, -1]}, "match_points"),
        ({"game_points": {"margin": 35}}, "game_points"),
        ({"rules": "double-six-solo"}, "rules"),
        ({"seed": 10**30}, "seed"),
        ({"tables": 0}, "tables"),
    ],
)
def test_a_bad_tournament_is_refused_by_field(api, club, change, field):
    body = {"name": "Copa", "rules": "cuban", "entrants": "pairs", "stages": [ROBIN]} | change
    assert refused(api.post(f"clubs/{club.pk}/tournaments", body), 422)["field"] == field
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"players": ["Eva", "ANA"]}, "Ana already plays for “Ana / Luis”"),
        ({"players": ["Raúl", "raul"]}, "Raúl is named twice"),
        ({"players": ["Eva"]}, "2 players are needed, not 1"),
        ({"name": "ana / luis"}, "already entered"),
        ({}, "A name is needed"),
        ({"name": "x" * 121}, "too long"),
    ],
)
def test_one_bad_entrant_keeps_all_out(event, second, cause):
    cup = event(0, "knockout")
    message = refused(cup.post("entrants", [{"players": ["Ana", "Luis"]}, second]), 422)["message"]
    assert message.startswith("Line 2: ")
    assert cause in message
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("count", "stages", "cause"),
    [
        (1, ["knockout"], "at least 2 entrants"),
        (3, [ROBIN | {"groups": 2}], "at most 1 groups"),
        (5, [ROBIN | {"groups": 2, "advance": 3}, "knockout"], "3 cannot advance"),
        (4, [ROBIN | {"advance": 1}, "knockout"], "only 1 would advance"),
    ],
)
def test_a_plan_that_the_field_cannot_play_is_explained_before_play(event, count, stages, cause):
    assert cause in refused(event(count, *stages).post("rounds"), 409)["message"]


def test_only_the_clubs_organizers_run_it(event, api_as, outsider, secretary):
    cup = event(2, "knockout")
    for user in (outsider, secretary):
        other = api_as(user)
        refused(other.post(f"{cup.url}/rounds"), 403)
        refused(other.post(f"{cup.url}/entrants", [{"name": "X"}]), 403)
        refused(other.delete(f"entrants/{cup.ids[1]}"), 403)
    game = cup.draw()["matches"][0]["games"][0]
    refused(api_as(outsider).put(f"games/{game}/result", {"totals": [200, 0]}), 403)
    ok(api_as(secretary).put(f"games/{game}/result", {"totals": [200, 0]}))


def test_what_is_not_there_is_404(event, api):
    cup = event(2, "knockout")
    for path in ("rounds/1", "rounds/0", f"rounds/{10**30}", "standings?stage=2"):
        refused(api.get(f"{cup.url}/{path}"), 404)


def test_an_entrant_is_removed_only_before_the_draw(event, api):
    cup = event(3, "knockout")
    ok(api.delete(f"entrants/{cup.ids[1]}"))
    cup.draw()
    assert cup.pairs() == [(2, 3)]
    refused(api.delete(f"entrants/{cup.ids[2]}"), 409)
    assert "take back" in refused(cup.enter(), 409)["message"]
