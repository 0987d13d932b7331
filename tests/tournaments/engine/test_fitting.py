"""A round is its sittings of so many minutes each, with 5 minutes between rounds."""

from dataclasses import replace

import pytest

from tournaments.engine.fitting import Open, fit
from tournaments.engine.plan import Plan
from tournaments.engine.planner import Day
from tournaments.engine.stages import check_field, check_plans

FIVE_GAMES = (Plan("swiss", rounds=5),)
FINALS = Plan("knockout", target=300, third_place=True)
AN_OPEN = (Plan("swiss", advance=4), FINALS)
LEAGUE = (Plan("round-robin"),)
GROUPS = (Plan("round-robin", groups=4, advance=2, advance_extra=2), Plan("knockout"))
ROUNDS_AND_CUT = (Open.ROUNDS, Open.CUT)


def test_what_a_regulation_fixes_stays_however_long_the_day():
    fitted = fit(FIVE_GAMES, (), Day(16, 600, 30))
    assert (fitted.faithful.plans, fitted.faithful.minutes) == (FIVE_GAMES, 5 * 30 + 4 * 5)
    assert (fitted.faithful.fits, fitted.departure) == (True, None)


def test_too_few_tables_say_how_many_would_do_and_what_could_be_played():
    # 8 matches on 3 tables are 3 sittings: 5 rounds take 5 * 90 + 20, and 3 take 270 + 10.
    # On 4 tables they are 2 sittings: 5 * 60 + 20 = 320.
    fitted = fit(FIVE_GAMES, (), Day(16, 330, 30, tables=3))
    assert (fitted.faithful.plans, fitted.faithful.minutes) == (FIVE_GAMES, 470)
    assert (fitted.faithful.fits, fitted.tables) == (False, 4)
    assert (fitted.departure.plans, fitted.departure.minutes) == ((Plan("swiss", rounds=3),), 280)
    assert fit(FIVE_GAMES, (), Day(16, 169, 30, tables=3)).tables is None


def test_four_pairs_have_only_three_rivals_each():
    fitted = fit(FIVE_GAMES, (), Day(4, None, 30))
    assert (fitted.faithful, fitted.departure.plans) == (None, (Plan("swiss", rounds=3),))


@pytest.mark.parametrize(
    ("entrants", "minutes", "rounds", "cut", "takes"),
    [
        # A Swiss round is 40 + 5 and a round of the finals 60 + 5, less the last pause.
        (16, None, 4, 4, 4 * 45 + 2 * 65 - 5),
        (16, 400, 6, 4, 6 * 45 + 2 * 65 - 5),
        (40, None, 6, 8, 6 * 45 + 3 * 65 - 5),
        # Six rounds, which leave one of 40 unbeaten, come before the quarter-finals.
        (40, 420, 6, 4, 6 * 45 + 2 * 65 - 5),
        (40, 300, 3, 4, 3 * 45 + 2 * 65 - 5),
    ],
)
def test_open_rounds_and_cut_follow_the_field_and_the_hours(entrants, minutes, rounds, cut, takes):
    faithful = fit(AN_OPEN, ROUNDS_AND_CUT, Day(entrants, minutes, 40, target=200)).faithful
    assert faithful.plans == (Plan("swiss", rounds=rounds, advance=cut), FINALS)
    assert (faithful.minutes, faithful.fits) == (takes, True)


def test_the_match_for_third_place_is_not_given_up_unasked():
    # 3 rounds and two of finals take 260; with the final alone, 195.
    fitted = fit(AN_OPEN, ROUNDS_AND_CUT, Day(16, 200, 40, target=200))
    assert (fitted.faithful.plans[0].advance, fitted.faithful.fits) == (4, False)
    assert fitted.departure.plans[0] == Plan("swiss", rounds=3, advance=2)


def test_no_departure_picks_its_finalists_after_one_round():
    # 20 matches on 8 tables: one round and a final would take 3 * 45 + 5 + 68 of the 240 minutes.
    fitted = fit(AN_OPEN, ROUNDS_AND_CUT, Day(40, 240, 45, tables=8, target=200))
    assert (fitted.faithful.fits, fitted.departure) == (False, None)


def test_one_round_robin_stays_one_and_groups_are_only_offered():
    # 12 pairs: 11 rounds. Two groups of 6 are 5 rounds, and 2 more for the best four.
    fitted = fit(LEAGUE, (), Day(12, 8 * 60, 60))
    assert (fitted.faithful.plans, fitted.faithful.minutes) == (LEAGUE, 11 * 65 - 5)
    assert fitted.departure.plans == (Plan("round-robin", groups=2, advance=2), Plan("knockout"))
    assert fitted.departure.minutes == 7 * 65 - 5


def test_open_groups_stay_while_they_fit_and_else_grow_in_number():
    assert fit(GROUPS, tuple(Open), Day(16, None, 45)).faithful.plans == GROUPS
    # 48 pairs in 4 groups would be 11 rounds and the finals; the day holds 9 in all.
    first = fit(GROUPS, tuple(Open), Day(48, 9 * 50, 45)).faithful.plans[0]
    assert (first.groups, first.advance) == (8, 1)


def test_a_match_of_three_games_is_given_time_for_all():
    plans = (Plan("knockout", best_of=3),)
    assert fit(plans, (), Day(4, None, 30)).faithful.minutes == 2 * 90 + 5


@pytest.mark.parametrize("plans", [FIVE_GAMES, AN_OPEN, LEAGUE, GROUPS, (Plan("rotating"),)])
def test_whatever_is_offered_can_be_played(plans):
    offers = 0
    for count in (*range(1, 14), 33):
        for day in (Day(count, None, 45), Day(count, 200, 45, tables=3)):
            for left_open in ((), tuple(Open)):
                fitted = fit(plans, left_open, replace(day, target=200))
                for offered in filter(None, (fitted.faithful, fitted.departure)):
                    check_plans(offered.plans)
                    check_field(offered.plans, count)
                    offers += 1
    assert offers > 30
