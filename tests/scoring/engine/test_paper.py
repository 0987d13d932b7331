"""Both ways of keeping a sheet, and the slips that its totals give away."""

from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from scoring.engine.game import start
from scoring.engine.notes import Refused
from scoring.engine.paper import Row, end_of, holds_running_totals, score_rows, sums_of
from scoring.engine.slips import find_slips
from tests.scoring.engine.table import domino, rules

CUBAN = start(rules())
SHEET = "35|, |12, 98|, |41, 70|"


def rows(text):
    """ "35|, |12" is a hand for each side."""
    return [
        Row(number, [int(cell) if cell.strip() else None for cell in row.split("|")])
        for number, row in enumerate(text.split(","), 1)
    ]


def points(text, running=False, state=CUBAN):
    return [each.award.points for each in score_rows(state, rows(text), running)]


def slips(text, *totals):
    return find_slips(score_rows(CUBAN, rows(text)), totals)


@pytest.mark.parametrize(
    "text", ["35|, |12, 133|, |53, 203|", "35|0, 35|12, 133|12, 133|53, 203|53"]
)
@pytest.mark.parametrize("totals", [(203, 53), (203, None)])
def test_running_totals_give_the_same_hands_as_points(text, totals):
    assert holds_running_totals(CUBAN, rows(text), totals)
    assert points(text, running=True) == points(SHEET)


@pytest.mark.parametrize(
    ("text", "totals", "timed", "running"),
    [
        (SHEET, (None, None), False, False),
        ("30|, |20, 210|", (None, None), False, None),
        ("30|, |20, 210|", (240, 20), False, False),
        ("30|, |20, 210|", (210, 20), False, True),
        ("35|, 70|, 120|", (None, None), False, False),
        ("35|, 70|, 120|", (None, None), True, None),
        ("35|, 133|, |9, 170|, 203|", (None, None), False, True),
        ("35|, 980|, 70|", (203, 0), False, False),
        ("210|", (None, None), False, False),
        # With a slip in them.
        ("40|, 50|, 60|, 70|", (150, 70), False, False),
        ("35|, 133|, 113|, 203|", (203, 0), False, True),
        ("35|, 133|, 113|, 203|", (None, None), False, True),
    ],
)
def test_the_way_is_worked_out_or_left_to_ask(text, totals, timed, running):
    assert holds_running_totals(CUBAN, rows(text), totals, timed) is running


def test_a_running_total_that_goes_down_names_its_row():
    with pytest.raises(Refused) as caught:
        points("35|, 133|, 113|", running=True)
    assert (caught.value.hand, caught.value.note.code) == (3, "total-goes-down")


def test_pips_are_scored_and_checked_against_what_is_written():
    row = Row(4, (), domino(1, 0, 12, 30, 7))
    assert sums_of(score_rows(CUBAN, [row, replace(row, figures=(19, None))])) == (38, 0)
    assert sums_of(score_rows(CUBAN, [row, replace(row, figures=(38, 0))], running=True)) == (38, 0)
    with pytest.raises(Refused) as caught:
        score_rows(CUBAN, [replace(row, figures=(49, None))])
    assert (caught.value.hand, caught.value.note.code) == (4, "pips-differ")


def test_written_points_already_hold_the_house_extras():
    assert points("130|, |95", state=start(rules("puerto-rican"))) == [(130, 0), (0, 95)]


def test_a_hand_after_the_end_is_added_up_and_then_refused():
    scored = score_rows(CUBAN, rows("150|, 60|, |9"))
    assert sums_of(scored) == (210, 9)
    with pytest.raises(Refused) as caught:
        end_of(CUBAN, scored)
    assert (caught.value.hand, caught.value.note.code) == (3, "game-over")


@pytest.mark.parametrize(
    ("text", "totals", "code", "mend"),
    [
        ("35|, 12|, 98|, |41, 70|", (203, 53), "wrong-column", {(2, 1): None, (2, 2): 12}),
        ("35|, 12|, 98|, |41, 70|", (203, None), "wrong-column", {(2, 1): None, (2, 2): 12}),
        ("53|, |12, 98|, |41, 70|", (203, 53), "digits-swapped", {(1, 1): 35}),
        (SHEET, (230, 53), "total-digits-swapped", {(None, 1): 203}),
        (SHEET, (203, 43), "carry", {(None, 2): 53}),
        (SHEET, (53, 203), "totals-crossed", {(None, 1): 203, (None, 2): 53}),
        ("35|, |12, |12, 98|, |41, 70|", (203, 53), "hand-twice", {(3, 2): None}),
        (SHEET, (203, 41), "hand-not-added", {(None, 2): 53}),
        (SHEET, (203, 70), "hand-missing", {}),
    ],
)
def test_the_likely_slip_comes_first(text, totals, code, mend):
    first = slips(text, *totals)[0]
    assert (first.note.code, first.mend) == (code, mend)


def test_a_lost_carry_points_to_where_one_was_due():
    assert slips(SHEET, 193, 53)[0].look == ((3, 1),)


def test_two_slips_are_each_found():
    found = slips("53|, |21, 98|, |41, 70|", 203, 53)
    assert [slip.mend for slip in found[:2]] == [{(1, 1): 35}, {(2, 2): 12}]


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 99)), min_size=2, max_size=12), st.data())
def test_every_mend_makes_the_sheet_add_up_and_a_hand_moved_is_found(hands, data):
    def scored(hands):
        figures = ((n, None) if left else (None, n) for left, n in hands)
        return score_rows(CUBAN, [Row(at, each) for at, each in enumerate(figures, 1)])

    totals, at = sums_of(scored(hands)), data.draw(st.integers(0, len(hands) - 1))
    slipped = scored([(left != (n == at), each) for n, (left, each) in enumerate(hands)])
    found = find_slips(slipped, totals)
    assert "wrong-column" in [slip.note.code for slip in found]
    for slip in found:
        cells = {(e.number, side): e.award.points[side - 1] for e in slipped for side in (1, 2)}
        cells |= {(None, 1): totals[0], (None, 2): totals[1]} | slip.mend
        for side in (1, 2):
            added = sum(n or 0 for (hand, own), n in cells.items() if hand and own == side)
            assert added == cells[None, side]


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 99)), min_size=12, max_size=20))
def test_a_whole_game_with_its_totals_is_read_right_either_way(hands):
    plain = [(n * left, n * (not left)) for left, n in hands]
    so_far = list(accumulate(plain, lambda a, b: (a[0] + b[0], a[1] + b[1])))
    assume(max(so_far[-1]) >= 200)
    end = next(at for at, each in enumerate(so_far, 1) if max(each) >= 200)
    for figures in (plain[:end], so_far[:end]):
        written = [Row(at, each) for at, each in enumerate(figures, 1)]
        running = holds_running_totals(CUBAN, written, so_far[end - 1])
        assert [e.award.points for e in score_rows(CUBAN, written, running)] == plain[:end]
