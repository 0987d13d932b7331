"""Round 7 of a Swiss, after six rounds of random results."""

import random

from tests.benchmarks.harness import Case, Matching
from tests.tournaments.playing import play_round, random_totals, stage
from tournaments.engine.formats.swiss import rounds
from tournaments.engine.formats.swiss.costs import Field


def cases():
    return [_round_seven(count) for count in (64, 256, 1024)]


def _round_seven(count):
    rng = random.Random(count)
    facts = stage("swiss", count, rounds=9)
    for _ in range(6):
        facts, _ = play_round(facts, lambda sides: random_totals(rng), rounds.draw(facts))

    def matchings():
        field = Field(facts)
        place = field.line.index
        chosen = [(place(p.sides[0][0]), place(p.sides[1][0])) for p in rounds.draw(facts).pairings]
        return [Matching(field.size, field.cost, chosen)]

    return Case(f"Swiss, {count:,} pairs", lambda: rounds.draw(facts), matchings)
