import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sweeps import sweep
from tests.tournaments.playing import (
    better_seed_wins,
    pairs_of,
    places,
    play_out,
    play_round,
    random_totals,
    stage,
    table,
)
from tournaments.engine import advance, seeding
from tournaments.engine.formats import bracket


@pytest.mark.parametrize("count", sweep(range(2, 66), daily=range(2, 19)))
@settings(max_examples=4)
@given(seed=st.integers(), third_place=st.booleans())
def test_one_champion_and_everyone_else_has_lost(count, seed, third_place):
    rng = random.Random(seed)
    facts = stage("knockout", count, third_place=third_place)
    facts, draws = play_out(facts, lambda sides: random_totals(rng))
    for_third = third_place and count > 3
    assert len(facts.meetings) == count - 1 + for_third
    assert len(draws) == (count - 1).bit_length()
    byes = 2 ** len(draws) - count
    assert sorted(int(entrant) for entrant, _ in draws[0].rests) == list(range(1, byes + 1))
    rows = table(facts)
    assert advance.champion(facts, ended=True) == rows[0].entrant
    losses = Counter(row.tally.lost for row in rows)
    assert losses == +Counter({0: 1, 1: count - 1 - for_third, 2: for_third})
    assert [row.place for row in rows[:4]] == [1, 2, 3, 4 if for_third else 3][:count]


def test_eight_seeds_meet_in_the_usual_order():
    _, draws = play_out(stage("knockout", 8))
    assert [pairs_of(draw) for draw in draws] == [
        ["1-8", "4-5", "2-7", "3-6"],
        ["1-4", "2-3"],
        ["1-2"],
    ]


def test_losers_of_one_round_share_a_place():
    facts, _ = play_out(stage("knockout", 6))
    assert places(facts) == [(1, "1"), (2, "2"), (3, "3"), (3, "4"), (5, "5"), (5, "6")]


def test_whoever_has_left_is_not_drawn_and_their_opponent_walks_over():
    facts, _ = play_round(stage("knockout", 8), better_seed_wins)
    facts, draw = play_round(replace(facts, gone=frozenset("1")), better_seed_wins)
    assert pairs_of(draw) == ["2-3"]
    # Coming back does not undo the walkover.
    facts, draws = play_out(replace(facts, gone=frozenset()))
    assert pairs_of(draws[0]) == ["4-2"]
    assert places(facts)[:4] == [(1, "2"), (2, "4"), (3, "1"), (3, "3")]


@pytest.mark.parametrize("through", [2, 3, 4])
@pytest.mark.parametrize("groups", range(2, 13))
def test_group_mates_meet_as_late_as_can_be(groups, through):
    qualified = [[f"{group}/{place}" for place in range(through)] for group in range(groups)]
    seeds = seeding.by_group(qualified)
    assert [seed[-1] for seed in seeds] == sorted(seed[-1] for seed in seeds)
    depth = bracket.depth_for(len(seeds))
    order = bracket.seeding_order(2**depth)
    line = {entrant: order.index(seed) for seed, entrant in enumerate(seeds, 1)}
    earliest = min(
        (line[a] ^ line[b]).bit_length() for group in qualified for a, b in combinations(group, 2)
    )
    assert earliest == (depth if through == 2 else depth - 1)


def test_a_seed_who_leaves_later_keeps_the_bye_and_the_matches_after_it():
    facts, _ = play_round(stage("knockout", 6), better_seed_wins)
    facts, _ = play_round(facts, better_seed_wins)
    facts, draws = play_out(replace(facts, gone=frozenset("1")))
    assert (draws, places(facts)[:3]) == ([], [(1, "2"), (2, "1"), (3, "3")])


@pytest.mark.parametrize("count", sweep(range(4, 41), daily=range(4, 14)))
@settings(max_examples=3)
@given(seed=st.integers(), third_place=st.booleans())
def test_with_a_consolation_everyone_plays_twice(count, seed, third_place):
    rng = random.Random(seed)
    facts = stage("knockout", count, consolation=True, third_place=third_place)
    facts, _ = play_out(facts, lambda sides: random_totals(rng))
    consoled = {e for m in facts.meetings if m.key.startswith("consolation") for e in m.entrants}
    main = Counter(e for m in facts.meetings if not m.key.startswith("cons") for e in m.entrants)
    played_once = {entrant for entrant, times in main.items() if times == 1}
    assert consoled == (played_once if len(played_once) > 1 else set())
    assert advance.champion(facts, ended=True) not in consoled


@pytest.mark.parametrize("gone", ["", "2", "45"])
@pytest.mark.parametrize("others", range(2, 14))
def test_those_who_did_not_qualify_have_a_bracket_of_their_own(others, gone):
    rest = tuple(str(seed) for seed in range(5, 5 + others))
    facts = replace(stage("knockout", 4, consolation=True), others=rest, gone=frozenset(gone))
    facts, _ = play_out(facts)
    consolation = [m for m in facts.meetings if m.key.startswith("consolation")]
    assert len(consolation) == len(set(rest) - set(gone)) - 1
