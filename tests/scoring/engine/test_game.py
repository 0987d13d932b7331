from dataclasses import replace

import pytest

from scoring.engine.game import Outcome, judge_totals, points_as_written, replay, start
from scoring.engine.hand import Entry
from scoring.engine.notes import Refused
from scoring.engine.unusual import unusual, unusual_totals
from tests.scoring.engine.table import domino, game, refused, rules, tranque, won


def test_game_ends_on_reaching_the_target():
    state = game(rules(), won(1, 120), won(2, 1), won(1, 79))
    assert (state.finished, state.needs) == (False, (1, 199))
    state = game(rules(), won(1, 120), won(2, 1), won(1, 80))
    assert (state.winner, state.pollona, state.needs) == (1, False, (0, 199))


def test_pollona_needs_every_other_side_on_zero():
    solo = rules("double-six-solo", players=3)
    assert game(solo, won(3, 100)).pollona
    assert not game(solo, won(1, 1), won(3, 100)).pollona
    assert not game(solo, won(3, 99)).pollona


def test_no_hand_follows_the_end():
    with pytest.raises(Refused) as caught:
        game(rules(), won(1, 200), Entry())
    assert (caught.value.note.code, caught.value.hand) == ("game-over", 2)


def test_winners_open_and_after_a_void_hand_the_same_side_again():
    assert game(rules()).opening_side is None
    state = game(rules(), won(2, 10), Entry())
    assert (state.opening_side, state.opening_seat) == (2, None)
    assert game(rules(), Entry(), first_opener=3).opening_side == 1


def test_alone_the_winning_side_is_a_seat():
    assert game(rules("double-six-solo", opening="winner"), won(3, 10)).opening_seat == 3


def test_opening_rotates_from_the_first_opener_through_void_hands():
    state = game(rules("double-six"), won(1, 5), Entry(), won(1, 5), first_opener=3)
    assert [award.opener for award in state.awards] == [3, 4, 1]
    assert (state.opening_seat, state.opening_side) == (2, 2)


def test_rotation_goes_on_from_a_stated_opener():
    assert game(rules("double-six"), won(1, 5)).opening_seat is None
    assert game(rules("double-six"), won(1, 5), won(1, 5, opener=4)).opening_seat == 1


def test_stored_award_is_not_rescored():
    [award] = game(rules(), domino(1, 0, 9, 9, 9)).awards
    assert replay(start(rules(count="all")), award).totals == (18, 0)


def test_miscounted_pips_can_be_recorded_as_points():
    state = start(rules("double-six"))
    assert points_as_written(state, tranque(4, 9, 9, 9, opener=2)) == won(1, 31, opener=2)
    assert points_as_written(state, domino(1, 0, 100, 100, 9)) is None
    assert points_as_written(state, tranque(1, 1, 9, 9)) is None
    assert points_as_written(state, won(1, 900)) is None


@pytest.mark.parametrize(("preset", "rare"), [("cuban", 145), ("venezuelan", 65)])
def test_one_hand_in_a_thousand_is_doubted(preset, rare):
    state = start(rules(preset))
    [award] = game(state.rules, won(1, rare)).awards
    assert unusual(state, award) is None
    assert unusual(state, replace(award, counted=rare + 1)).code == "unusually-high"
    assert unusual(state, replace(award, counted=0)).code == "won-nothing"


def test_totals_alone_give_winner_and_pollona():
    assert judge_totals(rules(), [143, 200]) == Outcome((143, 200), 2, False)
    assert judge_totals(rules(), [469, 0]) == Outcome((469, 0), 1, True)


def test_game_stopped_by_the_clock_is_no_pollona():
    assert judge_totals(rules(), [150, 0], timed=True) == Outcome((150, 0), 1, False)


def test_draw_needs_both_the_clock_and_leave_to_draw():
    assert judge_totals(rules(), [90, 90], timed=True, draws_allowed=True).winner is None
    assert refused(judge_totals, rules(), [90, 90], timed=True)[0] == "level"
    assert refused(judge_totals, rules(), [90, 90], draws_allowed=True)[0] == "below-target"


@pytest.mark.parametrize(
    ("totals", "code"),
    [
        ([200, 205], "both-at-target"),
        ([199, 20], "below-target"),
        ([470, 20], "total-too-high"),
        ([200, -1], "not-in-range"),
        ([200, True], "not-in-range"),
        ([200], "totals-per-side"),
    ],
)
def test_impossible_totals_are_refused(totals, code):
    assert refused(judge_totals, rules(), totals) == (code, "totals")


def test_with_bonuses_both_may_pass_the_target_but_it_is_doubted():
    assert judge_totals(rules("dominican"), [205, 210]).winner == 2
    assert unusual_totals(rules("dominican"), [205, 210]).code == "both-past-target"
    assert refused(judge_totals, rules("dominican"), [2050, 110])[0] == "total-too-high"


def test_total_far_past_the_target_is_doubted():
    assert unusual_totals(rules(), [344, 20]) is None
    assert unusual_totals(rules(), [345, 20]).code == "far-past-target"
