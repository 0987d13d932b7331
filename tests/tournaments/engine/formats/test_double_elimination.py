import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sweeps import slow, sweep
from tests.tournaments.playing import (
    better_seed_wins,
    places,
    play_out,
    random_totals,
    stage,
    table,
)
from tournaments.engine import advance


@pytest.mark.parametrize("count", sweep(range(2, 41), daily=range(2, 13)))
@settings(max_examples=4)
@given(seed=st.integers())
def test_nobody_leaves_before_two_losses(count, seed):
    rng = random.Random(seed)
    facts, _ = play_out(stage("double-elimination", count), lambda sides: random_totals(rng))
    champion, *rest = table(facts)
    assert advance.champion(facts, ended=True) == champion.entrant
    assert champion.tally.lost <= 1
    assert [row.tally.lost for row in rest] == [2] * (count - 1)
    assert [row.place for row in rest[:2]] == [2, 3][: count - 1]


def test_the_final_is_replayed_only_if_the_lower_bracket_wins_it():
    def two_wins_the_rematches():
        met = Counter()

        def decide(sides):
            met[pair := frozenset(sides)] += 1
            return better_seed_wins(sides)[:: -1 if met[pair] > 1 else 1]

        return decide

    assert len(play_out(stage("double-elimination", 4))[0].meetings) == 6
    replayed, _ = play_out(stage("double-elimination", 2), two_wins_the_rematches())
    assert (len(replayed.meetings), places(replayed)[0]) == (3, (1, "2"))
    once, _ = play_out(stage("double-elimination", 2, replay_final=False), two_wins_the_rematches())
    assert (len(once.meetings), places(once)[0]) == (2, (1, "2"))


@pytest.mark.parametrize(
    ("count", "rounds_left"), [(4, 1), (8, 2), slow(16, 3), slow(32, 4), slow(27, 4)]
)
def test_rematches_come_only_at_the_end_of_the_lower_bracket(count, rounds_left):
    for seed in range(30):
        rng = random.Random(seed)
        facts, _ = play_out(stage("double-elimination", count), lambda _, r=rng: random_totals(r))
        seen = set()
        for meeting in facts.meetings:
            if frozenset(meeting.entrants) in seen:
                assert int(meeting.key.split("-")[1]) <= rounds_left or "final" in meeting.key
            seen.add(frozenset(meeting.entrants))
