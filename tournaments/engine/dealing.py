"""Dealing a field into groups, with club mates apart if asked.

Entrants change groups only within their lap of the snake, so each group keeps one seed of every
lap. Between two groups a lap is a link from the club of the one to the club of the other. A chain
of links leads from a club with too many in the first group to one that has room there, and
exchanging along it leaves the clubs in between as they were. There always is such a chain.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, zip_longest

from tournaments.engine.draw import snake
from tournaments.engine.facts import Facts, Seat

# How many other groups are tried for each exchange, the nearest first.
NEAREST = 12


def deal(facts: Facts, entrants: Sequence[Seat]) -> tuple[tuple[Seat, ...], ...]:
    """The groups of the stage, from its field in seeding order."""
    if not facts.plan.clubs_apart or facts.plan.groups == 1:
        return snake(entrants, facts.plan.groups)
    clubs = tuple(facts.clubs.get(entrant or "", "") for entrant in entrants)
    spread = _spread(clubs, facts.plan.groups)
    return tuple(tuple(entrants[seed] for seed in group) for group in spread)


def group_for(facts: Facts, groups: Sequence[Sequence[Seat]], entrant: str) -> int:
    """The index of the group that a latecomer joins: a smallest, with the fewest club mates."""
    club = facts.clubs.get(entrant) if facts.plan.clubs_apart else None
    mates = {each for each, its in facts.clubs.items() if its == club}
    sizes = [(len(group), len(mates.intersection(group))) for group in groups]
    return sizes.index(min(sizes))


@lru_cache(maxsize=16)
def _spread(clubs: tuple[str, ...], count: int) -> list[list[int]]:
    """Seeds from 0, by group. No group has two more of a club than another has."""
    dealt = _Dealt(clubs, count)
    while uneven := [club for club, held in dealt.held.items() if max(held) > min(held) + 1]:
        for club in uneven:
            dealt.even_out(club)
    return [[seed for seed in group if seed is not None] for group in dealt.groups]


class _Dealt:
    def __init__(self, clubs: tuple[str, ...], count: int) -> None:
        self.clubs = clubs
        laps = zip_longest(*snake(range(len(clubs)), count))
        # Each group's seed of each lap; None where the last lap fell short.
        self.groups: list[list[int | None]] = [list(group) for group in zip(*laps, strict=True)]
        self.groups = self.groups or [[] for _ in range(count)]
        # How many of each club each group has.
        self.held: dict[str, list[int]] = {club: [0] * count for club in clubs if club}
        for number, group in enumerate(self.groups):
            for club in filter(None, map(self._club, group)):
                self.held[club][number] += 1

    def _club(self, seed: int | None) -> str:
        return "" if seed is None else self.clubs[seed]

    def even_out(self, club: str) -> None:
        """The exchange that mends most for each entrant moved; then of low seeds, and near by."""
        held = self.held[club]
        while (most := max(held)) > min(held) + 1:
            full = held.index(most)
            nearest = sorted(range(len(held)), key=lambda number: abs(number - full))
            with_room = islice((number for number in nearest if held[number] < most - 1), NEAREST)
            options = [(*each, to) for to in with_room for each in self._chains(club, full, to)]
            laps, _, to = min(options, key=lambda each: (len(each[0]) / each[1], -min(each[0])))
            for lap in laps:
                self._exchange(lap, full, to)

    def _chains(self, club: str, full: int, to: int) -> list[tuple[list[int], int]]:
        """The laps of each chain, with how many clubs it mends."""
        here, there = self.groups[full], self.groups[to]
        links, surplus = defaultdict(list), Counter[str]()
        for lap in reversed(range(len(here))):
            first, second = self._club(here[lap]), self._club(there[lap])
            links[first].append((lap, second))
            surplus[first] += 1
            surplus[second] -= 1
        chains, seen, queue = [], {club}, deque([(club, list[int]())])
        while queue:
            last, laps = queue.popleft()
            for lap, following in links[last]:
                if not following or surplus[following] < 0:
                    chains.append(([*laps, lap], 1 + bool(following and surplus[following] < -1)))
                elif following not in seen:
                    seen.add(following)
                    queue.append((following, [*laps, lap]))
        # To move a seed into an empty place would change the sizes. Exchanging all the other laps
        # makes the same two groups, each under the other's name.
        every = set(range(len(here)))
        return [
            (sorted(every - set(laps)) if there[laps[-1]] is None else laps, mended)
            for laps, mended in chains
        ]

    def _exchange(self, lap: int, one: int, other: int) -> None:
        first, second = self.groups[one], self.groups[other]
        for seed, step in ((first[lap], 1), (second[lap], -1)):
            if club := self._club(seed):
                self.held[club][one] -= step
                self.held[club][other] += step
        first[lap], second[lap] = second[lap], first[lap]
