"""The past keeps its players."""

import datetime
import re

import pytest
from django.utils.html import strip_tags

from scoring.models import Player
from tests.sweeps import sweep
from tests.tournaments.event import ok, refused
from tournaments.models import Season
from tournaments.queries.records.seasons import SeasonTables

PAIRS = "Ana Luis", "Eva Raúl", "Zoe Beto", "Inés Hugo"


def main(response):
    assert response.status_code == 200
    return response.text.partition("<main")[2]


def stand_in(cup, seed, *players):
    match = next(m for m in cup.round()["matches"] if seed in cup.sides(m))
    ok(cup.api.put(f"matches/{match['id']}/lineup", {"entrant": cup.ids[seed], "players": players}))
    return match


def pages_of(cup, match, round):
    here = f"/t/{cup.id}/"
    return [
        f"{here}rounds/{round}/",
        f"{here}desk/?round={round}",
        f"{here}desk/history/?round={round}",
        f"/games/{match['games'][0]}/",
        f"/matches/{match['id']}/",
    ]


@pytest.mark.parametrize("own_name", sweep(["", "Los Tigres"], daily=[""]))
def test_rounds_played_before_a_substitution_name_who_played_them(event, desk, api, own_name):
    cup = event(0, "round-robin").enter_named(*PAIRS)
    ok(api.patch(f"entrants/{cup.ids[1]}", {"name": own_name}))
    cup.play(2)
    ok(cup.substitute(1, "Ana", "Walter"))
    cup.play(1)
    first, last = (next(m for m in cup.round(n)["matches"] if 1 in cup.sides(m)) for n in (1, 3))
    assert (["Ana", "Luis"] in first["players"], ["Ana", "Walter"] in last["players"]) == (
        True,
    ) * 2
    for page in pages_of(cup, first, 1):
        # The champions, and the menu of entrants, are of the present.
        present = r'<section class="champion".*?</section>|<details class="menu".*?</details>'
        text = re.sub(present, "", main(desk.get(page)), flags=re.S)
        assert ("Luis" in text, "Walter" in text) == (True, False), page
    report = main(desk.get(f"/t/{cup.id}/desk/print/report/"))
    assert "Walter" not in report.partition("Round 1")[2].partition("Round 3")[0]
    assert "Walter for Luis, from now on" in report.partition("Substitutions")[2]
    rival = next(seed for seed in cup.sides(first) if seed != 1)
    assert "Ana / Luis" in main(desk.get(f"/t/{cup.id}/players/{cup.ids[rival]}/"))
    assert "Ana / Luis" in desk.get(f"/t/{cup.id}/tables/matches.csv").getvalue().decode()

    luis = Player.objects.get(name="Luis")
    assert f"/me/{luis.pk}/" in desk.get(f"/t/{cup.id}/players/").text
    assert desk.get(f"/t/{cup.id}/me/{luis.pk}/", follow=True).context["me"].player == luis


@pytest.mark.parametrize("own_name", sweep(["", "Los Tigres"], daily=["Los Tigres"]))
def test_a_substitute_for_one_match_is_shown_wherever_the_match_is(event, desk, api, own_name):
    cup = event(0, "knockout").enter_named(*PAIRS)
    ok(api.patch(f"entrants/{cup.ids[1]}", {"name": own_name}))
    cup.draw()
    match = stand_in(cup, 1, "Ana", "Walter")
    assert cup.round()["matches"][0]["players"] == [["Ana", "Walter"], ["Inés", "Hugo"]]
    assert "Walter" in main(desk.get(f"/t/{cup.id}/screen/"))
    cup.play_round()
    here = f"/t/{cup.id}/"
    others = [here, f"{here}desk/print/report/", f"{here}players/{cup.ids[4]}/"]
    for page in pages_of(cup, match, 1) + others:
        assert "Ana / Walter" in " ".join(strip_tags(main(desk.get(page))).split()), page
    assert cup.draw()["matches"][0]["players"][0] == ["Ana", "Luis"]


@pytest.mark.slow
def test_a_result_that_is_being_mended_keeps_its_players_through_a_substitution(event):
    cup = event(0, "round-robin").enter_named(*PAIRS)
    cup.play(1)
    cup.draw()
    cup.clear(cup.match(1, 4))
    ok(cup.substitute(1, "Ana", "Walter"))
    cup.beat(1, 4)
    assert ["Ana", "Luis"] in cup.match(1, 4)["players"]
    assert ["Ana", "Walter"] in cup.match(1, 3)["players"]


def test_a_side_that_did_not_come_has_no_players(event, api):
    cup = event(2, "knockout")
    game = cup.draw()["matches"][0]["games"][0]
    ok(api.put(f"games/{game}/result", {"forfeit": [2]}))
    assert cup.round()["matches"][0]["players"] == [["P1a", "P1b"], []]


@pytest.fixture
def rotating(event):
    cup = event(0, {"format": "rotating", "rounds": 3}, entrants="individuals")
    return cup.enter_named(*" ".join(PAIRS).split())


@pytest.mark.parametrize("kind", sweep(["individuals", "pairs"], daily=["pairs"]))
def test_nobody_becomes_champion_by_a_substitution_after_the_end(event, kind):
    individuals = kind == "individuals"
    cup = event(0, "rotating" if individuals else "knockout", entrants=kind)
    cup.enter_named(*(" ".join(PAIRS).split() if individuals else PAIRS)).finish()
    before = cup.rows()
    new = ["Walter"] if individuals else ["Ana", "Walter"]
    assert "is over" in refused(cup.substitute(cup.places()[0][1], *new), 409)["message"]
    assert cup.rows() == before


def test_an_individual_keeps_their_record_while_another_sits_for_them(rotating, club):
    rotating.play(1)
    rotating.draw()
    assert ok(rotating.substitute(1, "Walter"))["players"] == ["Walter"]
    refused(rotating.substitute(2, "Walter"), 422)
    refused(rotating.post("entrants", [{"players": ["Walter"]}]), 422)
    rotating.play_round()
    rotating.play(1)
    sat = [str([m["players"] for m in rotating.round(n)["matches"]]) for n in (1, 2, 3)]
    assert [("Ana" in each, "Walter" in each) for each in sat] == [
        (True, False),
        *[(False, True)] * 2,
    ]
    assert (rotating.row(1)["name"], rotating.row(1)["played"]) == ("Ana", 3)
    season = Season(club=club, start=datetime.date.min, end=datetime.date.max, place_points=[9])
    scorers = [each.name for each in SeasonTables(season).circuit]
    assert ("Ana" in scorers, "Walter" in scorers) == (True, False)


@pytest.mark.slow
def test_an_individual_takes_their_seat_again_or_is_replaced_before_playing(rotating):
    rotating.draw()
    assert ok(rotating.substitute(2, "Wanda"))["name"] == "Wanda"
    rotating.play_round()
    ok(rotating.substitute(1, "Walter"))
    ok(rotating.substitute(1, "Ana"))
    assert "Walter" not in str(rotating.draw())


def test_a_players_page_marks_the_games_that_others_played(event, client):
    cup = event(0, {"format": "swiss", "rounds": 2}).enter_named(*PAIRS)
    cup.play(1)
    ok(cup.substitute(1, "Ana", "Walter"))
    cup.play(1)

    def marks(name):
        page = client.get(f"/t/{cup.id}/players/{Player.objects.get(name=name).pk}/")
        return re.findall(r"Played by (.*)", main(page))

    assert [*map(marks, ("Ana", "Luis", "Walter"))] == [[], ["Ana / Walter"], ["Ana / Luis"]]
