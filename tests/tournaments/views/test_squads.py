"""Squads, where one match spreads over several tables."""

import pytest

from scoring.models import Game
from tests.tournaments.event import ok, refused
from tests.tournaments.views.secretary import Secretary
from tournaments.engine.seating import Claim, assign_tables
from tournaments.models import Round


@pytest.fixture
def final(event):
    cup = event(2, "knockout", entrants="squads")
    cup.draw()
    return cup


def sitting(cup, board):
    game = Game.objects.get(pk=cup.round(1)["matches"][0]["games"][board - 1])
    return [seat.player.name for seat in game.seats.filter(side=1)]


def line_up(cup, *players):
    body = {"entrant": cup.ids[1], "players": players}
    return cup.api.put(f"matches/{cup.round(1)['matches'][0]['id']}/lineup", body)


def test_the_deciding_game_has_its_own_sheet_and_takes_no_repeated_one(final, secretary, desk):
    at_desk = Secretary(secretary, final)
    at_desk.types(1, 200, 120)
    at_desk.types(2, 120, 200)
    at_desk.look()
    assert "this very result" in at_desk.types(1, 200, 120, game=1)
    [sheet] = desk.get(f"/t/{final.id}/desk/print/sheets/").context["sheets"]
    assert sheet["label"].endswith("Deciding game")
    first, _second, decider = final.match(1, 2)["games"]
    assert f"/games/{decider}/" in desk.get(f"/games/{first}/").text


@pytest.mark.slow
def test_a_new_reserve_leaves_the_line_up_and_nobody_plays_two_boards(final, api):
    ok(line_up(final, "P1c", "P1d", "P1a", "P1b"))
    final.beat(1, 2, game=0)
    roster = f"entrants/{final.ids[1]}/players"
    ok(api.put(roster, {"players": ["P1a", "P1b", "P1c", "P1d", "Yoel"]}))
    assert sitting(final, 2) == ["P1a", "P1b"]
    response = api.put(roster, {"players": ["P1a", "Yoel", "P1c", "P1d"]})
    assert "at another table" in refused(response, 422)["message"]


def test_a_line_up_outlasts_a_change_of_rivals(event):
    cup = event(4, "knockout", entrants="squads")
    cup.draw()
    ok(line_up(cup, "P1c", "P1d", "P1a", "Yoel"))
    ok(cup.post("rounds/1/swap", {"entrants": [cup.ids[4], cup.ids[3]]}))
    assert sitting(cup, 2) == ["P1a", "Yoel"]


@pytest.mark.slow
def test_a_report_names_its_own_table_and_holds_up_no_other(final, client, api):
    link = ok(api.get(f"{final.url}/rounds/1/links"))[1]["path"]
    pad = client.get(link, follow=True).request["PATH_INFO"]
    client.post(pad + "totals/", {"revision": 0, "total_1": 200, "total_2": 90})
    ok(line_up(final, "P1a", "Yoel", "P1c", "P1d"))
    assert [report["table"] for report in ok(api.get(f"{final.url}/reports"))] == [2]


def test_a_squad_that_never_came_does_not_set_the_boards(event):
    cup = event(2, "round-robin", entrants="squads")
    [few] = ok(cup.post("entrants", [{"name": "Few", "players": ["Ana", "Eva"]}]))
    ok(cup.api.post(f"entrants/{few['id']}/withdraw"))
    cup.draw()
    assert Round.objects.get().boards == 2


def test_a_kept_table_does_not_push_a_row_out_of_the_hall():
    assert assign_tables([Claim(), Claim(kept=5)], tables=5, width=2) == [1, 3]
