"""From one stage to the next: when it is over, who goes through, and in what order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

import rustworkx

from tournaments.engine.facts import Facts, Meeting, Seat
from tournaments.engine.formats import bracket
from tournaments.engine.formats.registry import format_of
from tournaments.engine.standings import Row


@dataclass(frozen=True)
class Tie:
    """Entrants level on everything, of whom only `places` can go through."""

    group: int
    entrants: tuple[str, ...]
    places: int


@dataclass(frozen=True)
class Cut:
    # Group by group, best first. None where an open match or a tie leaves it undecided.
    through: tuple[tuple[Seat, ...], ...]
    out: tuple[tuple[Seat, ...], ...]
    ties: tuple[Tie, ...]

    @property
    def decided(self) -> bool:
        return all(all(group) for group in self.through)


def open_meetings(facts: Facts) -> list[Meeting]:
    play_offs = [meeting for settlement in facts.settlements for meeting in settlement.meetings]
    return [meeting for meeting in (*facts.meetings, *play_offs) if not meeting.verdict.finished]


def is_over(facts: Facts) -> bool:
    return not open_meetings(facts) and format_of(facts.plan).exhausted(facts)


def champion(facts: Facts, *, ended: bool) -> str | None:
    """Of the last stage: the winner of its final, or whoever is first alone once it has ended."""
    if (format := format_of(facts.plan)).is_bracket:
        last = next(slot for slot in format.slots(facts) if slot.fixture.winner_tier == 1)
        if not last.winner:
            return None
    elif not ended:
        return None
    leaders = [row.entrant for row in format.table(facts) if row.place == 1]
    return leaders[0] if len(leaders) == 1 and leaders[0] not in facts.disqualified else None


def cut(facts: Facts, passed_over: Collection[str], advance: int | None) -> Cut:
    """Those `passed_over` had left, so the next in line go through in their place."""
    busy = {entrant for meeting in open_meetings(facts) for entrant in meeting.entrants}
    # Entrants who are level and all go through are seeded by lot, never by name or id.
    shuffled = facts.chance("seeding").sample(facts.entrants, len(facts.entrants))
    lot = {entrant: index for index, entrant in enumerate(shuffled)}
    rows = [row for row in format_of(facts.plan).table(facts) if row.entrant not in passed_over]
    rows.sort(key=lambda row: (row.group, row.place, lot[row.entrant]))
    through, out, ties = [], [], []
    for number, members in groupby(rows, key=lambda row: row.group):
        group = list(members)
        line = min(advance or len(group), len(group))
        order: list[Seat] = [row.entrant for row in group]
        if not busy.isdisjoint(facts.groups[number - 1]):
            order = [None] * len(group)
        elif tie := _tie_on(line, group, facts):
            ties.append(tie)
            order = [None if entrant in tie.entrants else entrant for entrant in order]
        through.append(tuple(order[:line]))
        out.append(tuple(order[line:]))
    return Cut(tuple(through), tuple(out), tuple(ties))


def _tie_on(line: int, group: Sequence[Row], facts: Facts) -> Tie | None:
    if line == len(group) or group[line - 1].place != group[line].place:
        return None
    level = {row.entrant for row in group if row.place == group[line].place}
    places = sum(row.entrant in level for row in group[:line])
    return Tie(group[0].group, tuple(e for e in facts.entrants if e in level), places)


def by_place(groups: Sequence[Sequence[Seat]]) -> list[Seat]:
    """All the winners, then all the runners-up, and so on."""
    return [entrant for tier in _tiers(groups) for _, entrant in tier]


def for_bracket(groups: Sequence[Sequence[Seat]]) -> list[Seat]:
    """Seeds by place in the group, arranged so that group mates meet as late as can be."""
    depth = bracket.depth_for(sum(map(len, groups)))
    line = {seed: index for index, seed in enumerate(bracket.seeding_order(2**depth))}
    lines_taken: list[list[int]] = [[] for _ in groups]
    seeds: list[Seat] = []

    def clash(group: int, seed: int) -> int:
        """A meeting one round earlier weighs more than many later ones."""
        rounds = ((line[seed] ^ other).bit_length() for other in lines_taken[group])
        return sum(8 ** (depth - meeting_round) for meeting_round in rounds)

    for tier in _tiers(groups):
        free = range(len(seeds), len(seeds) + len(tier))
        costs = [[clash(group, seed) for seed in (s + 1 for s in free)] for group, _ in tier]
        for seed, index in zip(free, _cheapest_assignment(costs), strict=True):
            group, entrant = tier[index]
            lines_taken[group].append(line[seed + 1])
            seeds.append(entrant)
    return seeds


def _tiers(groups: Sequence[Sequence[Seat]]) -> list[list[tuple[int, Seat]]]:
    return [
        [(number, group[place]) for number, group in enumerate(groups) if place < len(group)]
        for place in range(max(map(len, groups), default=0))
    ]


def _cheapest_assignment(costs: list[list[int]]) -> list[int]:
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
