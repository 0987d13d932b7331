"""One more table in a round that is being played."""

import pytest

from tests.sweeps import slow
from tests.tournaments.event import ok, refused


def add_table(cup, *sides, round=1):
    return cup.post(
        f"rounds/{round}/matches", {"sides": [[cup.ids[s] for s in side] for side in sides]}
    )


def under_way(event, count, late):
    cup = event(count, {"format": "swiss", "rounds": 3})
    cup.draw()
    cup.beat(*cup.pairs()[0])
    ok(cup.enter(late))
    return cup


@pytest.mark.slow
def test_two_who_come_late_get_a_table_and_no_loss(event):
    cup = under_way(event, 4, 2)
    before = cup.round()["matches"]
    round = ok(add_table(cup, [5], [6]))
    assert (round["matches"][:2], round["matches"][2]["table"], round["absent"]) == (before, 3, [])
    assert cup.row(6)["played"] == 0
    assert "already has a match" in refused(add_table(cup, [5], [6]), 409)["message"]
    cup.play_round()
    assert [(cup.row(seed)["won"], cup.row(seed)["lost"]) for seed in (5, 6)] == [(1, 0), (0, 1)]
    cup.finish()


def test_the_desk_seats_a_latecomer_against_the_holder_of_the_bye(event, desk):
    cup = under_way(event, 5, 1)
    [holder] = cup.round()["byes"]
    page = f"/t/{cup.id}/desk/rounds/1/add-table/"
    for where in ("desk/", "desk/entrants/"):
        assert page in desk.get(f"/t/{cup.id}/{where}").text
    sent = {field.name: field.value() for field in desk.get(page).context["form"]}
    assert set(sent.values()) == {f"E{cup.seeds[holder]}", "E6"}
    twice = desk.post(page, dict.fromkeys(sent, holder))
    assert (twice.status_code, "placed twice" in twice.text) == (422, True)
    assert "They play at table 3" in desk.post(page, sent, follow=True).text
    assert (cup.round()["byes"], cup.row(cup.seeds[holder])["won"]) == ([], 0)
    assert page not in desk.get(f"/t/{cup.id}/desk/").text
    assert "One more table in round 1" in desk.get(f"/t/{cup.id}/desk/history/").text


def test_where_partners_rotate_a_table_takes_four(event):
    cup = event(6, "rotating", entrants="individuals")
    resting = [cup.seeds[entrant] for entrant in cup.draw()["byes"]]
    ok(cup.enter(2))
    refused(add_table(cup, [7], [8]), 422)
    assert len(ok(add_table(cup, [7, 8], resting))["matches"]) == 2


@pytest.mark.slow
def test_a_round_robin_does_not_draw_that_meeting_again(event):
    cup = event(4, "round-robin")
    cup.draw()
    ok(cup.enter(2))
    ok(add_table(cup, [5], [6]))
    cup.play_round()
    cup.finish()
    assert {row["played"] for row in cup.rows()} == {5}


@pytest.mark.parametrize(
    ("sides", "round", "status", "cause"),
    [
        ([[1], [5]], 1, 409, "E1 already has a match"),
        slow([[5], [5]], 1, 422, "placed twice"),
        slow([[5], [7]], 1, 422, "E7 has left"),
        slow([[5]], 1, 422, "two sides"),
        slow([[5], [6]], 2, 404, ""),
    ],
)
def test_a_table_that_cannot_be_is_refused(event, sides, round, status, cause):
    cup = under_way(event, 4, 3)
    ok(cup.about(7, "withdraw"))
    before = cup.round()
    assert cause in refused(add_table(cup, *sides, round=round), status)["message"]
    assert cup.round() == before


def test_a_bracket_or_a_stage_left_behind_takes_no_more_tables(event):
    cup = event(6, {"format": "swiss", "rounds": 1}, "knockout")
    ok(cup.set_round((1, 2), (3, 4), byes=[5, 6]))
    cup.play_round()
    byes = [[cup.seeds[entrant]] for entrant in cup.draw()["byes"]]
    refused(add_table(cup, [5], [6]), 409)
    refused(add_table(cup, *byes, round=2), 409)
