"""Times a draw beside networkx on the complete graph with the same costs."""

import gc
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx

REPEATS = 3


@dataclass(frozen=True)
class Matching:
    """One that a draw solves: `cost(a, b)` of places a < b < count, and the pairs it chose."""

    count: int
    cost: Callable[[int, int], int]
    chosen: Iterable[tuple[int, int]]


@dataclass(frozen=True)
class Case:
    name: str
    # The whole draw, from the facts. This is what is timed.
    draw: Callable[[], object]
    # What networkx is to solve. Only its graph building and matching are timed.
    matchings: Callable[[], Sequence[Matching]]


def cpu_seconds(work):
    """Answers the time, and what the work gave."""
    gc.collect()
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def our_seconds(case):
    return sorted(cpu_seconds(case.draw)[0] for _ in range(REPEATS))[REPEATS // 2]


def networkx_seconds(case):
    """Fails unless each of our matchings is perfect and costs exactly what networkx's does."""
    total = 0
    for matching in case.matchings():
        seconds, theirs = cpu_seconds(lambda matching=matching: _by_networkx(matching))
        ours = list(matching.chosen)
        assert sorted(place for pair in ours for place in pair) == list(range(matching.count))
        costs = [sum(matching.cost(*sorted(pair)) for pair in pairs) for pairs in (ours, theirs)]
        assert costs[0] == costs[1], f"{case.name}: ours costs {costs[0]}, networkx's {costs[1]}"
        total += seconds
    return total


def _by_networkx(matching):
    costs = [(a, b, matching.cost(a, b)) for a, b in combinations(range(matching.count), 2)]
    ceiling = max(cost for _, _, cost in costs) + 1
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, ceiling - cost) for a, b, cost in costs)
    return networkx.max_weight_matching(graph, maxcardinality=True)
