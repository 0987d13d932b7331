import pytest

from scoring.engine.hand import Entry
from tests.scoring.engine.table import domino, game, refused, rules, tranque, won


def test_partners_pips_never_count_in_cuba():
    assert game(rules(), domino(2, 11, 0, 8, 40)).totals == (0, 19)


def test_double_six_counts_every_pip_left():
    assert game(rules("double-six"), domino(2, 11, 0, 8, 30)).totals == (0, 49)


def test_holder_of_double_blank_is_not_taken_for_the_one_who_went_out():
    assert game(rules(), domino(4, 0, 13, 6, 0)).totals == (0, 6)


def test_heavier_pair_wins_tranque_with_lightest_player():
    assert game(rules(), tranque(3, 10, 60, 11)).totals == (21, 0)


def test_lighter_pair_wins_where_pairs_are_compared():
    assert game(rules(tranque="lowest-side"), tranque(3, 10, 60, 11)).totals == (0, 63)


def test_partners_level_on_the_fewest_are_no_tie():
    assert game(rules(), tranque(9, 7, 30, 7)).totals == (0, 39)


def test_tied_cuban_tranque_is_void():
    [award] = game(rules(), tranque(7, 7, 30, 9)).awards
    assert (award.winner, award.points) == (None, (0, 0))


@pytest.mark.parametrize("tie", ["opener", "closer"])
@pytest.mark.parametrize(("seat", "winner"), [(1, 2), (2, 2), (3, 1), (4, 2)])
def test_tie_goes_to_first_of_the_tied_in_playing_order(tie, seat, winner):
    assert game(rules(tie=tie), tranque(30, 7, 7, 9, **{tie: seat})).awards[0].winner == winner


@pytest.mark.parametrize("tie", ["opener", "closer"])
def test_tie_asks_for_the_seat_that_decides_it(tie):
    assert refused(game, rules(tie=tie), tranque(30, 7, 7, 9)) == (f"tie-needs-{tie}", tie)


def test_knowing_the_pair_that_opened_is_enough_when_either_partner_gives_the_same_winner():
    assert game(rules(tie="opener"), won(2, 10), tranque(30, 7, 7, 9)).totals == (0, 47)
    assert refused(game, rules(tie="opener"), won(1, 10), tranque(30, 7, 7, 9))[1] == "opener"


@pytest.mark.parametrize(("closer", "winner"), [(1, 1), (2, 2), (3, 2), (4, 2)])
def test_dominican_closer_counts_against_the_next_seat_only(closer, winner):
    [award] = game(rules("dominican"), tranque(8, 9, 20, 3, closer=closer)).awards
    assert (award.winner, award.counted) == (winner, 40)


def test_dominican_tranque_asks_who_closed():
    assert refused(game, rules("dominican"), tranque(8, 9, 20, 3)) == ("who-closed", "closer")


def test_alone_the_winner_of_a_tranque_scores_all_the_others():
    assert game(rules("double-six-solo", players=3), tranque(9, 5, 20)).totals == (0, 29, 0)


def test_a_player_who_draws_can_hold_more_than_seven_tiles():
    assert game(rules("double-six-solo", players=2), domino(1, 0, 120)).totals == (120, 0)
    no_drawing = rules("double-six-solo", players=2, draw=False)
    assert refused(game, no_drawing, domino(1, 0, 120))[0] == "too-heavy"


@pytest.mark.parametrize(
    ("entry", "code", "field"),
    [
        (domino(1, 2, 9, 9, 9), "out-holds-pips", "pips"),
        (domino(1, 0, 0, 9, 0), "no-such-tiles", "pips"),
        (tranque(9, 1, 9, 1), "no-such-tiles", "pips"),
        (tranque(153, 9, 9, 9), "too-heavy", "pips"),
        (tranque(136, 9, 135, 9), "too-heavy-together", "pips"),
        (domino(1, 0, None, 9, 9), "pips-missing", "pips"),
        (tranque(4, 9, None, 9), "pips-missing", "pips"),
        (tranque(9, 9, 9), "pips-per-player", "pips"),
        (tranque(9, -1, 9, 9), "not-in-range", "pips"),
        (tranque(9, 10**5000, 9, 9), "not-in-range", "pips"),
        (tranque(0, 9, 9, 9, out=1), "out-in-tranque", "out"),
        (tranque(5, 9, 9, 9, winner=1), "pips-or-points", "winner"),
        (domino(None, 0, 9, 9, 9), "who-is-out", "out"),
        (domino(5, 0, 9, 9, 9), "not-in-range", "out"),
        (Entry(pips=(0, 9, 9, 9)), "how-it-ended", "ending"),
        (Entry(points=20), "who-won", "winner"),
        (won(3, 20), "not-in-range", "winner"),
        (won(1, -20), "not-in-range", "points"),
        (won(1, 271), "too-many-points", "points"),
        (won(1, 20, opener=0), "not-in-range", "opener"),
    ],
)
def test_impossible_hand_is_refused_with_its_cause(entry, code, field):
    assert refused(game, rules(), entry) == (code, field)


def test_a_domino_needs_only_the_pips_that_count():
    assert game(rules(), domino(1, 0, 12, None, 7)).totals == (19, 0)
    assert refused(game, rules("double-six"), domino(1, 0, 12, None, 7))[0] == "pips-missing"


def test_the_heaviest_hand_of_all_is_accepted():
    assert game(rules(), domino(1, 0, 152, 9, 118)).totals == (270, 0)
    assert game(rules(), won(1, 270)).totals == (270, 0)


def test_tranque_is_even_only_with_the_whole_double_six_set_in_play():
    assert refused(game, rules("double-six"), tranque(4, 9, 9, 9))[0] == "odd-tranque"
    assert refused(game, rules("double-six-solo", players=2), tranque(4, 9))[0] == "odd-tranque"
    assert game(rules("double-six", tiles=6), tranque(4, 9, 9, 9)).totals == (31, 0)
    assert game(rules(), tranque(4, 9, 9, 9)).totals == (18, 0)
