"""Cheapest perfect matchings of places 0 to count − 1. The count is even and costs are whole."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

import rustworkx

# Two places, the lower number first.
Pair = tuple[int, int]
Cost = Callable[[int, int], int]

# rustworkx works in 128 bits, and its dual values can reach the count times the largest cost.
COST_BITS = 126

FIRST_BAND = 8


def cheapest_pairs(count: int, cost: Cost, far: Callable[[int], int]) -> list[Pair]:
    """As cheap as on the complete graph. Places `d` or more apart cost at least `far(d)`.

    Only near places are joined, and any two may stay single for the price of the cheapest far
    pair. That can only undercut the true answer, so if nobody stays single it is the true answer.
    """
    band = FIRST_BAND
    while 2 * band < count:
        price = far(band + 1)
        gains = [(*pair, price - cost(*pair)) for pair in within(count, band)]
        pairs = _heaviest(count, [edge for edge in gains if edge[2] > 0], perfect=False)
        if 2 * len(pairs) == count:
            return pairs
        band *= 2
    return cheapest_among(count, {pair: cost(*pair) for pair in combinations(range(count), 2)})


def within(count: int, band: int) -> Iterator[Pair]:
    """Every two places that are at most `band` apart."""
    for upper in range(count):
        for lower in range(upper + 1, min(upper + band + 1, count)):
            yield upper, lower


def cheapest_among(count: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of these pairs as fit together, at the least cost, in place order."""
    ceiling = max(costs.values(), default=0) + 1
    return _heaviest(count, [(*pair, ceiling - cost) for pair, cost in costs.items()], perfect=True)


def cheapest_first(count: int, costs: Mapping[Pair, int]) -> Iterator[list[Pair]]:
    """Every perfect matching of these pairs, from the cheapest on (Lawler's method)."""
    queue: list[tuple[int, list[Pair], list[Pair], list[Pair]]] = []

    def offer(kept: list[Pair], free: Iterable[Pair]) -> None:
        choices = {pair: costs[pair] for pair in free}
        rest = cheapest_among(count, choices)
        if 2 * (len(kept) + len(rest)) == count:
            heapq.heappush(queue, (sum(costs[p] for p in kept + rest), kept, rest, list(choices)))

    offer([], costs)
    while queue:
        _, kept, rest, free = heapq.heappop(queue)
        yield sorted(kept + rest)
        for pair in rest[:-1]:
            offer(kept, (other for other in free if other != pair))
            kept = [*kept, pair]
            free = [other for other in free if other[0] not in pair and other[1] not in pair]


def _heaviest(count: int, edges: list[tuple[int, int, int]], perfect: bool) -> list[Pair]:
    if (count * max((edge[2] for edge in edges), default=0)).bit_length() > COST_BITS:
        raise OverflowError("These costs are too large to be matched exactly.")
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(edges)
    matching = rustworkx.max_weight_matching(graph, perfect, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in matching)
