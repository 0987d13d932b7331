from dataclasses import replace

import pytest

from tests.tournaments.playing import TERMS, places, stage, table, with_results
from tournaments.engine.facts import Pause, Rest, Settlement
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.wording import say_reason


def league(count, *results, criteria=None, **system):
    system = PointSystem(**system | ({"criteria": criteria} if criteria else {}))
    return with_results(stage("round-robin", count, system), *results)


def column(facts, criterion):
    return {row.entrant: row.value(criterion) for row in table(facts)}


CIRCLE = ("1-2", (200, 150)), ("2-3", (200, 150)), ("3-1", (200, 150))


def test_three_level_on_everything_share_first_place():
    assert places(league(3, *CIRCLE)) == [(1, "1"), (1, "2"), (1, "3")]


def test_effectiveness_parts_those_level_on_wins():
    facts = league(3, ("1-2", (200, 100)), ("2-3", (200, 150)), ("3-1", (200, 190)))
    assert column(facts, "effectiveness") == {"1": 90, "2": -50, "3": -40}
    assert places(facts) == [(1, "1"), (2, "3"), (3, "2")]
    reason = say_reason(table(facts)[0].reason)
    assert reason == "Level on wins (1); ahead on effectiveness, +90 to −40."


def test_effectiveness_stops_at_the_target_and_difference_does_not():
    results = ("1-2", (260, 190)), ("2-3", (200, 170)), ("3-1", (200, 180))
    assert places(league(3, *results)) == [(1, "2"), (2, "1"), (3, "3")]
    by_difference = league(3, *results, criteria=("wins", "difference"))
    assert column(by_difference, "difference") == {"1": 50, "2": -40, "3": -10}
    assert places(by_difference) == [(1, "1"), (2, "3"), (3, "2")]


SEASON = (
    ("1-2", (230, 0), (150, 200), (200, 180)),
    ("1-3", (120, 120)),
    ("3-2", (210, 100)),
    ("4-1", (205, 0)),
)


@pytest.mark.parametrize(
    ("criterion", "system", "expected"),
    [
        ("wins", {}, [1.5, 0, 1.5, 1]),
        ("match_points", {}, [4, 0, 4, 3]),
        ("match_points", {"match_points": (2, 1, 0), "pollona_match_points": 3}, [4, 0, 3, 3]),
        ("games_won", {}, [2, 1, 1, 1]),
        ("game_difference", {}, [0, -2, 1, 1]),
        ("game_points", {"game_points": GamePoints(1, 50, 2, 5)}, [6, 2, 2, 5]),
        ("game_points", {"game_points": GamePoints(1, 50, 2, None, True)}, [3, 0, 2, 2]),
        ("effectiveness", {}, [-30, -270, 100, 200]),
        ("points_for", {}, [700, 480, 330, 205]),
        ("points_for", {"capped": True}, [670, 480, 320, 200]),
        ("points_against", {}, [705, 790, 220, 0]),
        ("win_rate", {}, [0.5, 0, 0.75, 1]),
        ("average", {}, [700 / 3, 240, 165, 205]),
        ("buchholz", {}, [2.5, 3, 1.5, 1.5]),
        ("pollonas", {}, [0, -1, 0, 1]),
    ],
)
def test_each_criterion_has_its_figure_and_orders_the_table(criterion, system, expected):
    facts = league(4, *SEASON, criteria=(criterion,), **system)
    assert column(facts, criterion) == dict(zip("1234", expected, strict=True))
    best_first = sorted(expected, reverse=criterion != "points_against")
    assert [row.value(criterion) for row in table(facts)] == best_first


def test_head_to_head_is_applied_again_to_those_still_tied():
    wins = "1-2", "1-3", "2-3", "2-4", "3-4", "4-1"
    facts = league(4, *((pair, (200, 100)) for pair in wins), criteria=("head_to_head",))
    assert places(facts) == [(1, "1"), (2, "2"), (3, "3"), (4, "4")]


def test_head_to_head_is_skipped_unless_all_the_tied_have_met():
    results = ("1-2", (200, 100)), ("2-4", (200, 100)), ("3-4", (200, 100))
    facts = league(4, *results, criteria=("wins", "head_to_head"))
    assert places(facts) == [(1, "1"), (1, "2"), (1, "3"), (4, "4")]


def test_head_to_head_by_points_counts_only_games_among_the_tied():
    results = ("1-2", (200, 190)), ("2-3", (200, 20)), ("3-1", (200, 100))
    rest = ("1-4", (200, 0)), ("2-4", (200, 0)), ("3-4", (460, 0))
    facts = league(4, *results, *rest, criteria=("wins", "head_to_head_points"))
    assert places(facts) == [(1, "2"), (2, "1"), (3, "3"), (4, "4")]


def test_a_bye_is_a_win_by_the_target_to_half_and_a_rest_is_nothing():
    rests = Rest(1, "1", Pause.BYE, TERMS), Rest(1, "2", Pause.REST, TERMS)
    bye, rest = (row.tally for row in table(replace(league(2), rests=rests)))
    assert (bye.played, bye.won, bye.points_for, bye.points_against) == (1, 1, 200, 100)
    assert (bye.pollonas, rest.played) == (0, 0)


def test_a_penalty_takes_points_from_one_entrant_alone():
    facts = replace(league(3, *CIRCLE), penalties={"1": 25})
    assert column(facts, "effectiveness") == {"1": -25, "2": 0, "3": 0}
    assert places(facts) == [(1, "2"), (2, "3"), (3, "1")]


def test_a_lot_orders_only_those_who_are_still_level():
    lot = Settlement("lot", ("3", "1", "2"))
    facts = replace(league(3, *CIRCLE), settlements=(lot,))
    assert places(facts) == [(1, "3"), (2, "1"), (3, "2")]
    assert "by lot" in say_reason(table(facts)[0].reason)
    assert places(replace(facts, penalties={"3": 1}))[2] == (3, "3")
