"""What a hand pays, hands in a row, and a tie to the side that opened."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine.codec import read_award, read_rules, write_award, write_rules
from scoring.engine.game import judge_totals, play, replay, start
from scoring.engine.hand import Claim, Entry
from scoring.engine.paper import (
    Row,
    holds_running_totals,
    score_rows,
    sums_of,
    written_points,
)
from scoring.engine.presets import PRESETS
from scoring.engine.simulate import simulate_hand
from scoring.engine.slips import find_slips
from scoring.engine.unusual import unusual, unusual_totals
from tests.scoring.engine.table import domino, game, refused, rules, tranque, won

EAST, JAMAICAN = rules("cuban-east"), rules("jamaican")
FIVE_UP = rules("jamaican", in_a_row=False, target=5)


def modelled(pays, in_a_row, score, pips, out, opening_side):
    """A double-six pairs hand, from the published words: its winner, and the score after it."""
    lightest = {seat % 2 for seat, left in enumerate(pips) if left == min(pips)}
    side = (out - 1) % 2 if out else opening_side if len(lightest) == 2 else lightest.pop()
    if in_a_row and score[side] == 0 < score[1 - side]:
        return side + 1, [0, 0]
    left, paid = sum(pips), 2
    while left > 10 * paid:
        paid += 1
    after = list(score)
    after[side] += {"pips": left, "tens": paid, "one": 1}[pays]
    return side + 1, after


def random_game(table, seed, most=25):
    rng, state, entries = Random(seed), start(table), []
    while not state.finished and len(entries) < most:
        entries.append(simulate_hand(state, rng))
        state = play(state, entries[-1])
    return state, entries


TABLES = st.builds(
    lambda pays, in_a_row: rules(
        "cuban-east",
        bonuses=(),
        pays=pays,
        in_a_row=in_a_row,
        target={"pips": 120, "tens": 15, "one": 4}[pays],
    ),
    st.sampled_from(["pips", "tens", "one"]),
    st.booleans(),
)


@given(TABLES, st.integers())
def test_real_hands_score_as_the_model_does(table, seed):
    end, entries = random_game(table, seed)
    state, score = start(table), [0, 0]
    for entry, stored in zip(entries, map(write_award, end.awards), strict=True):
        assert max(score) < table.target
        opened = (entry.opener - 1) % 2
        winner, score = modelled(table.pays, table.in_a_row, score, entry.pips, entry.out, opened)
        state = replay(state, read_award(stored))
        assert (state.awards[-1].winner, list(state.totals)) == (winner, score)
        assert state.opening_side == winner
    assert end.finished == (max(score) >= table.target)
    assert judge_totals(table, score, timed=True, draws_allowed=True).totals == end.totals


@given(TABLES, st.integers())
def test_a_game_reads_back_from_its_paper_either_way(table, seed):
    end, _entries = random_game(table, seed)
    state, running = start(table), []
    for award in end.awards:
        state = replay(state, award)
        running.append(state.totals)
    for figures, is_running in ((map(written_points, end.awards), False), (running, True)):
        rows = [Row(*each) for each in enumerate(figures, 1)]
        scored = score_rows(start(table), rows, is_running)
        assert [(e.award.winner, e.award.points) for e in scored] == [
            (award.winner, award.points) for award in end.awards
        ]
        assert sums_of(scored) == end.totals


@pytest.mark.parametrize(
    ("table", "points"), [(EAST, 0), (EAST, 1), (EAST, 18), (JAMAICAN, 0), (JAMAICAN, 2)]
)
def test_points_that_no_hand_pays_are_refused(table, points):
    code = "not-in-tens" if table is EAST else "pays-one"
    assert refused(game, table, won(1, points)) == (code, "points")


def test_points_are_what_the_hand_paid_and_bonuses_come_on_top():
    claims = (Claim("capicua", 1), Claim("primer-pase", 1), Claim("primer-pase", 2))
    assert game(EAST, won(1, 17)).totals == (17, 0)
    assert game(EAST, won(1, 3, bonuses=claims)).totals == (8, 2)


@pytest.mark.parametrize("points", [0, 1])
def test_a_hand_that_breaks_a_run_has_its_winner_and_pays_nothing(points):
    state = game(JAMAICAN, won(1, 1), won(1, 1), won(2, points))
    last = state.awards[-1]
    assert (last.winner, last.points, state.totals, state.opening_side) == (2, (0, 0), (0, 0), 2)
    assert unusual(state, last) is None


def test_a_broken_run_takes_the_bonuses_of_its_hand_too():
    passed = (Claim("primer-pase", 2),)
    hands = won(1, 5, bonuses=passed), won(2, 4, bonuses=passed)
    assert game(rules("cuban-east", in_a_row=True), *hands).totals == (0, 0)


def test_alone_anyone_behind_breaks_the_run():
    table = rules("jamaican", partners=False, players=3)
    assert game(table, won(1, 1), won(1, 1), won(3, 1), won(2, 1)).totals == (0, 1, 0)


def test_a_domino_that_pays_1_needs_no_pips():
    assert game(JAMAICAN, domino(2, None, None, None, None)).totals == (0, 1)


def test_a_tie_asks_for_the_opener_only_while_the_side_is_unknown():
    tie = tranque(5, 3, 3, 9)
    assert refused(game, EAST, tie) == ("tie-needs-opener", "opener")
    assert game(EAST, tie, first_opener=4).totals == (0, 2)
    assert game(EAST, won(1, 3), tie).totals == (5, 0)
    assert game(EAST, won(2, 3), Entry(), tie).totals == (0, 5)


@pytest.mark.parametrize(
    ("table", "totals", "code"),
    [
        (JAMAICAN, (6, 1), "two-runs"),
        (JAMAICAN, (7, 0), "total-too-high"),
        (FIVE_UP, (6, 3), "total-too-high"),
        (FIVE_UP, (5, 5), "both-at-target"),
        (EAST, (21, 1), "total-too-low"),
        (EAST, (120, 14), "total-too-high"),
    ],
)
def test_totals_that_no_game_ends_on_are_refused(table, totals, code):
    assert refused(judge_totals, table, totals) == (code, "totals")


@pytest.mark.parametrize(
    ("table", "totals"), [(JAMAICAN, (0, 6)), (FIVE_UP, (5, 4)), (EAST, (33, 19))]
)
def test_everyday_totals_are_not_asked_about(table, totals):
    assert judge_totals(table, totals).winner
    assert unusual_totals(table, totals) is None


def test_pips_written_for_tens_are_asked_about():
    def doubt(points):
        [scored] = score_rows(start(EAST), [Row(1, (points, None))])
        return unusual(scored.before, scored.award)

    assert doubt(4) is doubt(14) is None
    assert doubt(31).code == "unusually-high"
    assert unusual(start(EAST), game(EAST, won(1, 12)).awards[0]).code == "unusually-high"


def rows(text):
    cells = (row.split("|") for row in text.split())
    return [Row(n, [int(c) if c else None for c in row]) for n, row in enumerate(cells, 1)]


@pytest.mark.parametrize(
    ("text", "running", "score"),
    [
        ("1| 1| |1 |1", False, (0, 1)),
        ("1| 1| |0 |1", False, (0, 1)),
        ("1| 1| 0|0 1|", False, (3, 0)),
        ("1| 2| 0|0 |1 |2", True, (0, 2)),
        ("1| 2| |0 |1 |2", True, (0, 2)),
        ("1|0 2|0 2|0 3|0", True, (3, 0)),
    ],
)
def test_a_run_on_paper(text, running, score):
    assert holds_running_totals(start(JAMAICAN), rows(text), ()) is running
    assert sums_of(score_rows(start(JAMAICAN), rows(text), running)) == score


def test_a_running_total_that_skips_the_break_is_refused():
    fault = refused(score_rows, start(JAMAICAN), rows("1| 2| |1"), True)
    assert fault == ("total-after-run", "points")


def test_no_one_hand_is_blamed_where_all_are_alike():
    scored = score_rows(start(FIVE_UP), rows("1| 1| |1 1| |1 1|"))
    assert find_slips(scored, (5, 1))[0].note.code == "hand-missing"
    assert [slip.note.code for slip in find_slips(scored, (2, 4))] == ["totals-crossed"]
    assert find_slips(scored, (2, 2)) == []


def test_rules_of_0_1_0_are_written_without_the_later_options():
    for name, preset in PRESETS.items():
        assert ("pays" in write_rules(preset)) == (name in ("cuban-east", "jamaican"))
    for table in (FIVE_UP, rules("jamaican", in_a_row=False, pays="pips"), rules(in_a_row=True)):
        assert read_rules(write_rules(table)) == table
