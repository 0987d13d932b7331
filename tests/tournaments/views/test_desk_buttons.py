"""The desk's buttons say what they did, and are offered only where they can work."""

from functools import partial

import pytest

from tests.no_script import boxes_of, successes
from tests.tournaments.event import ok


def press(desk, cup, path, **sent):
    return successes(desk.post(f"/t/{cup.id}/desk/{path}/", sent, follow=True))


def shows(desk, cup, path, words):
    return words in desk.get(f"/t/{cup.id}/desk/{path}").text


@pytest.fixture
def swiss(event):
    cup = event(4, {"format": "swiss", "rounds": 2})
    cup.draw()
    return cup


def test_each_says_what_it_did_and_nothing_the_second_time(desk, swiss):
    seating = boxes_of(desk.get(f"/t/{swiss.id}/desk/rounds/1/swap/"))["seating"]
    swap = {"first": swiss.ids[1], "second": swiss.ids[2], "seating": seating}
    for path, sent, words in (
        ("rounds/1/clock", {"minutes": 50}, "started, with 50 min"),
        ("rounds/1/clock/pause", {}, "paused"),
        ("rounds/1/clock/resume", {}, "went on"),
        ("rounds/1/clock/stop", {}, "stopped"),
        ("rounds/1/swap", swap, "E1 and E2 changed places"),
        ("length", {"rounds": 3}, "(2 → 3)"),
        ("dates", {"round_1": "2026-01-05"}, "dates"),
    ):
        assert words in press(desk, swiss, path, **sent), path
        assert press(desk, swiss, path, **sent) == "", path


def test_closing_is_offered_only_with_every_result_in(desk, swiss):
    assert not shows(desk, swiss, "length/", "Close it")
    assert shows(desk, swiss, "length/", "Results are missing")
    assert "Revoked" in press(desk, swiss, "hall/revoke")
    swiss.play_round()
    assert press(desk, swiss, "hall/revoke") == ""
    assert shows(desk, swiss, "length/", "Close it")
    button = partial(press, desk, swiss, "close")
    assert [button() for _ in "12"] == ["The tournament was closed.", ""]
    assert "Save the result" not in desk.get(f"/matches/{swiss.round()['matches'][0]['id']}/").text
    assert [button(reopen=1) for _ in "12"] == ["The tournament was reopened.", ""]


def test_a_round_published_from_two_tabs_is_said_once(desk, event):
    cup = event(4, "knockout")
    seen = desk.get(f"/t/{cup.id}/desk/draw/").context["seen"]
    assert [press(desk, cup, "draw", round=1, seen=seen) for _ in "12"] == [
        "Round 1 was drawn.",
        "",
    ]


def test_a_bracket_offers_a_swap_only_in_its_first_round(desk, event):
    cup = event(4, "knockout")
    cup.play(1)
    assert shows(desk, cup, "", "/swap/")
    cup.draw()
    assert not shows(desk, cup, "", "/swap/")


def test_a_tie_says_its_lot_and_is_opened_again_only_if_there_is_one(desk, event):
    cup = event(3, {"format": "round-robin", "advance": 2}, "knockout")
    for _round in range(3):
        cup.draw()
    for pair in ((1, 2), (2, 3), (3, 1)):
        cup.beat(*pair)
    assert "by lot, in this order" in press(desk, cup, "tie", method="lot")
    [lot] = ok(cup.api.get(f"{cup.url}/settlements"))
    assert "opened again" in press(desk, cup, "tie/again", settlement=lot["id"], reason="Slip")
    assert "play-off was set" in press(desk, cup, "tie", method="play-off")
    assert not shows(desk, cup, "", "tie/again/")


def test_accepting_reports_counts_them(desk, swiss):
    for link in ok(swiss.api.get(f"{swiss.url}/rounds/1/links")):
        pad = desk.get(link["path"])["Location"]
        desk.post(pad + "totals/", {"revision": 0, "total_1": 200, "total_2": 90})
    reports = " ".join(desk.get(f"/t/{swiss.id}/desk/").context["undisputed"])
    said = [press(desk, swiss, "reports", reports=reports) for _ in "12"]
    assert said == ["2 results were accepted.", ""]
