from scoring.engine.hand import Claim, Entry
from scoring.engine.rules import Bonus, Foul
from scoring.engine.unusual import unusual
from tests.scoring.engine.table import game, refused, rules, tranque, won

CAPICUA = (Claim("capicua", 1),)
PASE = (Claim("pase-corrido", 2),)
DOUBLING = rules(bonuses=(Bonus("capicua", multiplier=2),))


def test_both_sides_score_when_the_losers_earned_a_bonus():
    assert game(rules("dominican"), won(1, 30, bonuses=CAPICUA + PASE * 2)).totals == (55, 50)


def test_bonus_stands_in_a_void_hand():
    assert game(rules("dominican"), Entry(bonuses=PASE)).totals == (0, 25)


def test_multiplier_multiplies_the_winners_count():
    assert game(DOUBLING, won(1, 30, bonuses=CAPICUA)).totals == (60, 0)
    assert refused(game, DOUBLING, won(2, 30, bonuses=CAPICUA))[0] == "multiplier-needs-win"


def test_there_is_one_last_tile_in_a_hand():
    assert refused(game, rules("dominican"), won(1, 30, bonuses=CAPICUA * 2))[0] == "once-a-hand"


def test_only_the_first_hand_is_doubled():
    assert game(rules(double_first_hand=True), won(1, 30), won(2, 30)).totals == (60, 30)


def test_doubling_and_a_multiplier_compound_but_leave_the_premium_alone():
    house = rules(bonuses=DOUBLING.bonuses, double_first_hand=True, premiums=(50,))
    assert game(house, won(1, 10, bonuses=CAPICUA)).totals == (90, 0)


def test_premium_of_a_void_hand_is_lost():
    assert game(rules("puerto-rican"), Entry(), won(2, 10)).totals == (0, 85)


def test_capicua_that_would_reach_the_target_does_not_fit():
    house = rules("dominican", bonus_must_fit=True)
    assert game(house, won(1, 150), won(1, 24, bonuses=CAPICUA)).totals == (199, 0)
    assert game(house, won(1, 150), won(1, 25, bonuses=CAPICUA)).totals == (175, 0)


def test_pase_corrido_fits_or_not_before_the_hand_is_counted():
    house = rules("dominican", bonus_must_fit=True)
    assert game(house, won(2, 150), won(2, 30, bonuses=PASE)).totals == (0, 205)
    assert game(house, won(2, 150), won(2, 25), won(2, 10, bonuses=PASE)).totals == (0, 185)


def test_foul_gives_points_to_every_other_side():
    house = rules("double-six-solo", players=3, fouls=(Foul("Forro", 20),))
    assert game(house, won(1, 5, fouls=(Claim("Forro", 2),))).totals == (25, 0, 20)


def test_foul_can_take_a_side_below_zero_which_saves_no_pollona():
    house = rules(fouls=(Foul("Seña", 20, "take"),))
    state = game(house, won(1, 200, fouls=(Claim("Seña", 2),)))
    assert (state.totals, state.pollona) == ((200, -20), True)


def test_higher_total_wins_when_both_pass_the_target():
    state = game(rules("dominican", target=20), won(1, 22, bonuses=PASE))
    assert (state.totals, state.winner) == ((22, 25), 2)


def test_sides_level_past_the_target_play_another_hand():
    house, level = rules("dominican", target=20), won(1, 25, bonuses=PASE)
    assert not game(house, level).finished
    assert game(house, level, won(1, 3)).winner == 1


def test_extras_must_be_in_the_rules_and_name_a_side():
    assert refused(game, rules(), won(1, 9, bonuses=CAPICUA)) == ("no-such-bonus", "bonuses")
    assert refused(game, rules(), won(1, 9, fouls=CAPICUA)) == ("no-such-foul", "fouls")
    assert refused(game, DOUBLING, won(1, 9, bonuses=(Claim("capicua", 3),)))[0] == "no-such-side"


def test_capicua_without_going_out_is_doubted():
    def doubt(entry):
        state = game(rules("dominican"), entry)
        return unusual(state, state.awards[0])

    assert doubt(won(1, 30, bonuses=CAPICUA + PASE)) is None
    assert doubt(won(2, 30, bonuses=CAPICUA)).code == "bonus-without-going-out"
    assert doubt(tranque(4, 8, 9, 9, closer=1, bonuses=CAPICUA)).code == "bonus-without-going-out"
