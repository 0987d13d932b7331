"""A championship keeps its hands: the secretary's sheet, by table number."""

import json
import re

import pytest

from scoring.models import Game
from tests.pile import SHEET, Typed
from tests.tournaments.event import Event, ok


@pytest.fixture
def cup(api, club, client, secretary):
    client.force_login(secretary)
    cup = Event(api, club, 4, "knockout")
    cup.hands = f"/t/{cup.id}/desk/hands/"
    return cup


def at_table(client, cup, table, hands=SHEET, totals=(203, 53)):
    """With the game that the page's script would find there."""
    url = f"{cup.hands}?round=1"
    [tables] = re.findall(r'id="tables".*?>(.*?)</script>', client.get(url).text)
    game = json.loads(tables)[str(table)][0]
    return Typed(
        client, url, hands, totals, table=table, place=game["place"], revision=game["revision"]
    )


def game_at(cup, table):
    return Game.objects.get(pk=cup.round(1)["matches"][table - 1]["games"][0])


def test_it_opens_on_the_round_in_play_once_there_is_one(cup, client):
    assert "Draw the round first." in client.get(cup.hands, follow=True).text
    cup.draw()
    assert client.get(cup.hands).url == f"{cup.hands}?round=1"


def test_a_sheet_decides_its_match_once_and_reopens(cup, client):
    cup.draw()
    sheet = at_table(client, cup, 1)
    assert sheet.send("same").saved == sheet.send("same").saved
    assert "Saved: E1 203–53 E4." in sheet.saved
    assert cup.round(1)["matches"][0]["finished"]
    assert "Tables with no result: 2" in " ".join(sheet.answer["side"].split())

    again = Typed(client, f"{cup.hands}?game={game_at(cup, 1).pk}")
    assert again.write({"points_2.2": 21, "total_2": 62}).send().marked == ["note"]
    assert again.write({"note": "Misread"}).send().saved
    assert game_at(cup, 1).totals == [203, 62]


def test_with_no_game_shown_it_asks_about_the_names(cup, client):
    cup.draw()
    sheet = Typed(client, f"{cup.hands}?round=1", SHEET, (203, 53), table=9).send()
    assert "Nobody plays at table 9" in sheet.question
    assert "E2 – E3" in sheet.write({"table": 2}).send().question
    assert "Saved: E2 203–53 E3." in sheet.choose("Yes").saved


def test_totals_typed_first_get_their_hands_or_keep_their_note(cup, client):
    cup.draw()
    cup.beat(1, 4, 203, 53), cup.beat(2, 3, 213, 53)
    assert at_table(client, cup, 1).send().saved
    assert (game_at(cup, 1).hands.count(), game_at(cup, 1).corrected) == (5, False)
    assert at_table(client, cup, 2, totals=(213, 53)).send().choose("Keep what was signed").saved
    assert (game_at(cup, 2).totals, game_at(cup, 2).corrected) == ([213, 53], False)
    assert "Its hands add up to 203–53" in client.get(f"/t/{cup.id}/desk/history/").text


def test_a_correction_that_voids_later_results_asks(cup, client):
    cup.finish()
    sheet = at_table(client, cup, 1, "|200", (0, 200)).write({"note": "Misread"}).send()
    assert game_at(cup, 1).winner == 1
    assert sheet.choose("Void those results").saved
    assert cup.champion is None


def test_a_sheet_typed_before_a_swap_is_not_given_to_others(cup, client):
    cup.draw()
    sheet = at_table(client, cup, 1)
    ok(cup.api.delete(f"{cup.url}/rounds/1"))
    cup.draw()
    assert "The draw has changed" in sheet.send().question
    assert not game_at(cup, 1).started
