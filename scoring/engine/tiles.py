"""The tiles of a set, and whether given sums of pips can be left in the players' hands."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

Tile = tuple[int, int]
# For each player still short: the pips missing, and how many more tiles they may hold.
Wants = tuple[tuple[int, int], ...]
LIGHT = 4


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """Heaviest first."""
    tiles = [(high, low) for high in range(highest + 1) for low in range(high + 1)]
    return tuple(sorted(tiles, key=sum, reverse=True))


def heaviest(highest: int, count: int) -> int:
    """The pips on the `count` heaviest tiles."""
    return sum(map(sum, full_set(highest)[:count]))


def can_hold(highest: int, sums: Sequence[int], most_tiles: int) -> bool:
    """Whether there are disjoint holdings of 1 to `most_tiles` tiles with exactly these sums."""
    # A sum of 0 takes the 0-0, which no other sum needs.
    if list(sums).count(0) > 1:
        return False
    weights = _weights(highest)
    wants = tuple(sorted((pips, min(most_tiles, pips)) for pips in sums if pips))
    return _first_try(weights, wants) or _Search(weights).deal(0, wants)


@cache
def _weights(highest: int) -> tuple[int, ...]:
    return tuple(sum(tile) for tile in full_set(highest)[:-1])


def _first_try(weights: Sequence[int], wants: Wants) -> bool:
    """Deals with no going back, sparing the scarce light tiles. Enough for most real hands."""
    left = list(weights)
    for pips, room in wants:
        while pips not in left:
            weight = next((weight for weight in left if pips - weight > LIGHT), None)
            if weight is None or room == 1:
                return False
            left.remove(weight)
            pips, room = pips - weight, room - 1
        left.remove(pips)
    return True


class _Search:
    """Gives each tile, heaviest first, to a player or to nobody, and backs out of dead ends."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = weights
        self.before = [0, *accumulate(weights)]
        self.dead_ends: set[tuple[int, Wants]] = set()

    def deal(self, index: int, wants: Wants) -> bool:
        if not wants:
            return True
        if (index, wants) in self.dead_ends or not self._enough_left(index, wants):
            return False
        # Light hands compete for the few light tiles. Trying them alone finds that out without
        # going through every way to deal the heavy hands.
        light = tuple(want for want in wants if want[0] <= LIGHT)
        if 1 < len(light) < len(wants) and not self.deal(index, light):
            return False
        weight = self.weights[index]
        for want in sorted(set(wants), key=lambda want: want[0] / want[1], reverse=True):
            pips, room = want
            if pips < weight:
                continue
            rest = list(wants)
            rest.remove(want)
            if pips > weight:
                rest.append((pips - weight, min(room - 1, pips - weight)))
            if self.deal(index + 1, tuple(sorted(rest))):
                return True
        if self.deal(index + 1, wants):
            return True
        self.dead_ends.add((index, wants))
        return False

    def _enough_left(self, index: int, wants: Wants) -> bool:
        """No group of players may want more than the heaviest tiles that it has room for."""
        groups = [(0, 0)]
        for pips, room in wants:
            groups += [(pips + more_pips, room + more_room) for more_pips, more_room in groups]
        last = len(self.weights)
        return all(
            pips <= self.before[min(index + room, last)] - self.before[index]
            for pips, room in groups
        )
