"""The list of entrants and each one's page say what they did, and nothing if they did nothing."""

from tests.pasting import paste
from tests.tournaments.views.registering import press, said


def test_the_list_says_what_it_did(event, desk):
    cup = event(3, "swiss")
    assert said(press(desk, cup, "seed", up=cup.ids[2])) == "Moved up to number 1: E2."
    assert said(press(desk, cup, "seed", up=cup.ids[2])) == ""
    assert said(press(desk, cup, "seed", rating="")) == ""
    assert said(press(desk, cup, "seed")) == "The seeding was drawn by lot."
    added = paste(desk, f"/t/{cup.id}/desk/entrants/", {"pasted": "Ana y Luis"}, follow=True)
    assert said(added) == "Entered: Ana / Luis."


def test_closing_the_check_in_says_how_many_were_missing(event, desk):
    cup = event(3, "round-robin")
    for seed in (1, 2):
        press(desk, cup, "check-in", here=cup.ids[seed])
    told = [said(press(desk, cup, "check-in", close=1)) for _ in "12"]
    assert told == ["Check-in was closed with 2 of 3 present. The rest were withdrawn.", ""]
    cup.draw()
    assert 'name="close"' not in desk.get(f"/t/{cup.id}/desk/check-in/").text


def test_an_entrants_page_says_what_it_did(event, desk):
    url = f"/entrants/{event(4, 'swiss').ids[1]}/"
    for typed, words in (
        ({"action": "details", "name": "E1", "table": 3}, "Table 3 is kept for E1."),
        (
            {"action": "players", "names": "P1b\nP1a"},
            "The players of E1 were put in another order.",
        ),
        ({"action": "sit_out", "away": "on"}, "E1: sitting out round 1."),
        ({"action": "withdraw"}, "Withdrawal of E1. What they played stands."),
        ({"action": "back"}, "Back in the tournament: E1."),
    ):
        assert [said(desk.post(url, typed, follow=True)) for _ in "12"] == [words, ""]
