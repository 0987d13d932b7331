import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sweeps import sweep
from tests.tournaments.playing import (
    better_seed_wins,
    ids,
    pairs_of,
    play_out,
    play_round,
    random_totals,
    stage,
    table,
    with_results,
)
from tournaments.engine.draw import snake
from tournaments.engine.formats import round_robin


def met(facts):
    return Counter(frozenset(meeting.entrants) for meeting in facts.meetings)


def everyone(entrants, times=1):
    return {frozenset(pair): times for pair in combinations(entrants, 2)}


@pytest.mark.parametrize("count", sweep(range(2, 66), daily=range(2, 19)))
def test_everyone_meets_once_and_side_one_is_shared_out(count):
    rng = random.Random(count)
    facts, draws = play_out(stage("round-robin", count), lambda sides: random_totals(rng))
    assert met(facts) == everyone(ids(count))
    assert len(draws) == round_robin.length(facts.plan, count) == count - 1 + count % 2
    assert sorted(rest.entrant for rest in facts.rests) == (sorted(ids(count)) * (count % 2))
    first = Counter(meeting.sides[0][0] for meeting in facts.meetings)
    assert {first[entrant] for entrant in ids(count)} <= {(count - 1) // 2, count // 2}
    rows = table(facts)
    assert {row.tally.played for row in rows} == {count - 1}
    assert sum(row.tally.effectiveness for row in rows) == 0


def test_the_top_seeds_meet_last():
    _, draws = play_out(stage("round-robin", 8))
    assert "1-2" in pairs_of(draws[-1])


def test_the_return_leg_swaps_the_sides():
    facts, _ = play_out(stage("round-robin", 5, legs=2))
    assert len({meeting.sides for meeting in facts.meetings}) == len(facts.meetings) == 20


def test_groups_are_seeded_in_a_snake_and_keep_to_themselves():
    assert snake(ids(7), 2) == (("1", "4", "5"), ("2", "3", "6", "7"))
    facts, draws = play_out(stage("round-robin", 7, groups=2))
    assert met(facts) == everyone("145") | everyone("2367")
    assert len(draws) == 3


@pytest.mark.slow
@given(count=st.integers(3, 10), legs=st.integers(1, 2), data=st.data())
def test_the_schedule_is_completed_after_matches_set_by_hand(count, legs, data):
    early = data.draw(st.lists(st.sampled_from(list(combinations(ids(count), 2))), unique=True))
    facts = stage("round-robin", count, legs=legs)
    facts = with_results(facts, *((f"{a}-{b}", (200, 0)) for a, b in early))
    assert met(play_out(facts)[0]) == everyone(ids(count), legs)


def test_whoever_sits_out_a_round_plays_that_match_later():
    facts = replace(stage("round-robin", 4), sitting_out=frozenset("1"))
    facts, draw = play_round(facts, better_seed_wins)
    assert "1" not in "".join(pairs_of(draw))
    assert met(play_out(replace(facts, sitting_out=frozenset()))[0]) == everyone("1234")
