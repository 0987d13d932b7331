"""Seeding a bracket with those who came through groups."""

from collections import defaultdict
from collections.abc import Sequence

import rustworkx

from tournaments.engine.facts import Seat
from tournaments.engine.formats import bracket

# A group's index, and one who came through it.
Entry = tuple[int, Seat]
# Seeds by record are exchanged among so many neighbours at most, which keeps a vast bracket quick.
NEIGHBOURS = 64
# What it costs to give each of some entries each of some seeds.
Costs = list[list[int]]


def by_place(groups: Sequence[Sequence[Seat]]) -> list[Seat]:
    """All the winners, then all the runners-up, and so on."""
    return [entrant for tier in _tiers(groups) for _, entrant in tier]


def by_group(groups: Sequence[Sequence[Seat]], direct: int | None = None) -> list[Seat]:
    """Seeds by place in the group, arranged so that group mates meet as late as can be.

    Those past the first `direct` of a group are the best of the rest. Where placing them is not
    enough to keep them from their own groups at first, the places above make way.
    """
    tiers = _tiers(groups)
    seeds = _Seeds(sum(map(len, tiers)), sum(map(len, tiers[:direct])))
    bands = []
    for tier in tiers:
        bands.append(range(len(seeds.entries), len(seeds.entries) + len(tier)))
        seeds.place(tier, bands[-1], seeds.earliness(tier, bands[-1]))
    if tiers[:direct] != tiers:
        seeds.keep_apart(bands, late=True)
    return [entrant for _, entrant in seeds.entries.values()]


def by_record(best_first: Sequence[Entry]) -> list[Seat]:
    """Seeds in that order. Where group mates would meet first, near seeds change places, the
    lower ones for choice; but never one who has a bye with one who has not."""
    count = len(best_first)
    seeds = _Seeds(count, count)
    seeds.entries = dict(enumerate(best_first))
    half = 2**seeds.depth // 2
    upper = min(half // 2, seeds.byes)
    # The byes, above and below the middle of the second round; the lower half of the first.
    bands = range(upper), range(upper, seeds.byes), range(half, count)
    seeds.keep_apart([part for band in bands for part in _cut_up(band)], late=False)
    return [entrant for _, entrant in seeds.entries.values()]


def _tiers(groups: Sequence[Sequence[Seat]]) -> list[list[Entry]]:
    return [
        [(number, group[place]) for number, group in enumerate(groups) if place < len(group)]
        for place in range(max(map(len, groups), default=0))
    ]


def _cut_up(band: range) -> list[range]:
    parts = -(-len(band) // NEIGHBOURS)
    return [band[len(band) * n // parts : len(band) * (n + 1) // parts] for n in range(parts)]


class _Seeds:
    """A bracket being filled. Seeds count from 0; those from `direct` are the best of the rest."""

    def __init__(self, count: int, direct: int) -> None:
        self.count, self.direct, self.depth = count, direct, bracket.depth_for(count)
        self.byes = 2**self.depth - count
        self.order = [seed - 1 for seed in bracket.seeding_order(2**self.depth)]
        self.line = {seed: index for index, seed in enumerate(self.order)}
        self.entries: dict[int, Entry] = {}

    def place(self, entries: Sequence[Entry], band: range, costs: Costs) -> None:
        for seed, index in zip(band, _cheapest_assignment(costs), strict=True):
            self.entries[seed] = entries[index]

    def earliness(self, entries: Sequence[Entry], band: range) -> Costs:
        """A meeting with a group mate one round earlier weighs more than many later ones."""
        taken = defaultdict(list)
        for seed, (group, _) in self.entries.items():
            if seed not in band:
                taken[group].append(self.line[seed])

        def cost(group: int, seed: int) -> int:
            rounds = ((self.line[seed] ^ other).bit_length() for other in taken[group])
            return sum(8 ** (self.depth - meeting_round) for meeting_round in rounds)

        return [[cost(group, seed) for seed in band] for group, _ in entries]

    def keep_apart(self, bands: Sequence[range], *, late: bool) -> None:
        """Rearranges the bands in which group mates meet first, from the lowest, for as long as
        that helps. Byes move only if they must; with `late`, later meetings are weighed too."""
        heavy = self.count * 8**self.depth
        clashes = self._clashes(range(self.count))
        while clashes:
            for band in filter(self._clashes, reversed(bands)):
                entries = [self.entries[seed] for seed in band]
                costs = self.earliness(entries, band) if late else [[0] * len(band) for _ in band]
                for row, was, (group, _) in zip(costs, band, entries, strict=True):
                    for column, seed in enumerate(band):
                        moves_a_bye = (was < self.byes) != (seed < self.byes)
                        row[column] += heavy * (self.count * self._clash(group, seed, band))
                        row[column] += heavy * moves_a_bye
                self.place(entries, band, costs)
            before, clashes = clashes, self._clashes(range(self.count))
            if clashes >= before:
                return

    def _clashes(self, seeds: range) -> int:
        return sum(self._clash(self.entries[seed][0], seed, range(0)) for seed in seeds)

    def _clash(self, group: int, seed: int, moving: range) -> int:
        """What it weighs that one of `group` has this seed. A first match against a group mate
        weighs most for the best of the rest; and least if, after their bye, it is only possible."""
        line, weight = self.line[seed], 0
        for step in (1, 2, 3)[: len(self.order) - 1]:
            other = self.order[line ^ step]
            if other < self.count and other not in moving and self.entries[other][0] == group:
                resting = [each for each in (seed, other) if each < self.byes]
                if step == 1 or len(resting) == 2:
                    weight += self.count * (2 if max(seed, other) >= self.direct else 1)
                elif resting and resting[0] >= self.direct:
                    weight += 1
        return weight


def _cheapest_assignment(costs: Costs) -> list[int]:
    """The row given to each column; among equals, the one nearest to the rows' own order."""
    size = len(costs)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(2 * size))
    ceiling = max(map(max, costs)) + 1
    for row, line in enumerate(costs):
        for column, cost in enumerate(line):
            graph.add_edge(row, size + column, (ceiling - cost) * size**2 - abs(row - column))
    matching = rustworkx.max_weight_matching(graph, True, weight_fn=int)
    return [row for row, _ in sorted(map(sorted, matching), key=lambda ends: ends[1])]
