"""Whether so many whole rounds can still be made of the meetings not yet played."""

import random
from collections.abc import Iterator

import rustworkx

from tournaments.engine.formats.matching import Pair

# For each entrant, a bit for every opponent still open to them.
Open = list[int]

# Steps allowed to each fresh start. One that ends within its allowance has the exact answer.
ALLOWANCES = (250, 500, 1000, 2000, 4000, 8000, 32_000)


class _OutOfSteps(Exception):
    pass


def without(graph: Open, pairs: list[Pair]) -> Open:
    rest = list(graph)
    for first, second in pairs:
        rest[first] &= ~(1 << second)
        rest[second] &= ~(1 << first)
    return rest


class Search:
    """Backtracking for edge-disjoint perfect matchings. The same question gets the same answer."""

    def __init__(self) -> None:
        self.steps = 0
        self._limit = 0
        self._chance = random.Random(0)

    def rounds(self, graph: Open, count: int) -> list[list[Pair]] | None:
        """None if there are not so many, or if every allowance ran out."""
        self._chance.seed(0)
        for allowance in ALLOWANCES:
            self._limit = self.steps + allowance + count * len(graph)
            try:
                return self._rounds(graph, count)
            except _OutOfSteps:
                if allowance == ALLOWANCES[0] and _hopeless(graph, count):
                    break
        return None

    def _rounds(self, graph: Open, count: int) -> list[list[Pair]] | None:
        if not count:
            return []
        tightest = min(range(len(graph)), key=lambda entrant: graph[entrant].bit_count())
        checked = False
        # Rounds have no order: a meeting is either in this one or in none.
        while min(map(int.bit_count, graph)) >= count:
            opponent = graph[tightest].bit_length() - 1
            others = [e for e in range(len(graph)) if e not in (tightest, opponent)]
            for pairs in self._matchings(graph, others, sum(1 << e for e in others)):
                pairs.append((tightest, opponent))
                if (later := self._rounds(without(graph, pairs), count - 1)) is not None:
                    return [pairs, *later]
                if not checked:
                    checked = True
                    self.steps += count * len(graph) // 2
                    if _hopeless(graph, count):
                        return None
            graph = without(graph, [(tightest, opponent)])
        return None

    def _matchings(self, graph: Open, single: list[int], mask: int) -> Iterator[list[Pair]]:
        self.steps += 1
        if self.steps > self._limit:
            raise _OutOfSteps
        if not single:
            yield []
            return
        choices = [(graph[entrant] & mask).bit_count() for entrant in single]
        first = single[choices.index(min(choices))]
        opponents = [entrant for entrant in single if graph[first] >> entrant & 1]
        start = int(self._chance.random() * len(opponents))
        for second in opponents[start:] + opponents[:start]:
            rest = [entrant for entrant in single if entrant != first and entrant != second]
            for pairs in self._matchings(graph, rest, mask ^ (1 << first) ^ (1 << second)):
                pairs.append((first, second))
                yield pairs


def _hopeless(graph: Open, count: int) -> bool:
    """Two quick proofs that spare a long search."""
    return not _can_share(graph, count) or _has_bottleneck(graph, count)


def _can_share(graph: Open, count: int) -> bool:
    """Whether everyone can pick `count` opponents with nobody picked more often than that."""
    pickers: list[list[int]] = [[] for _ in graph]
    unpicked = list(graph)
    unseen = 0

    def pick(entrant: int) -> bool:
        nonlocal unseen
        fresh = unpicked[entrant] & unseen
        unseen ^= fresh
        options = [other for other in range(len(graph)) if fresh >> other & 1]
        for other in sorted(options, key=lambda other: len(pickers[other])):
            if len(pickers[other]) == count:
                rival = next((each for each in pickers[other] if pick(each)), None)
                if rival is None:
                    continue
                pickers[other].remove(rival)
                unpicked[rival] |= 1 << other
            pickers[other].append(entrant)
            unpicked[entrant] ^= 1 << other
            return True
        return False

    for entrant in list(range(len(graph))) * count:
        unseen = (1 << len(graph)) - 1
        if not pick(entrant):
            return False
    return True


def _has_bottleneck(graph: Open, count: int) -> bool:
    """An odd number of entrants needs one meeting with the others in every round."""
    network = rustworkx.PyGraph()
    network.extend_from_edge_list(
        [(a, b) for a, bits in enumerate(graph) for b in range(a) if bits >> b & 1]
    )
    cut = rustworkx.stoer_wagner_min_cut(network)
    return cut is not None and cut[0] < count and len(cut[1]) % 2 == 1
