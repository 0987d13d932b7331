"""Moves players between tables so that fewer opponents meet again."""

from collections.abc import Iterator, Sequence
from random import Random

from tournaments.engine.formats.rotating.history import History, Table

# How many tables away a player may move in one swap.
REACH = 4
# The search ends after this many swaps that lead to nothing better.
PATIENCE = 60
# For how many swaps a player who has just moved stays put.
SETTLING = 2

# The players of a table, as ascending places in the order of the round.
Four = tuple[int, ...]
# Whom the first of a table partners, and then the other couple.
SPLITS = {"1-4": (3, 1, 2), "1-3": (2, 1, 3), "1-2": (1, 2, 3)}

# A cost counts repeated partners, then repeated opponents, then distance in the standings.
OPPONENT = 1 << 40
PARTNER = OPPONENT << 24


class Room:
    """The tables of a round. `partners` is the split by standings; None, if places mean nothing."""

    def __init__(self, history: History, order: Sequence[int], partners: str | None) -> None:
        self.history = history
        self.order = order
        self.partners = partners
        self.splits = [SPLITS[name] for name in sorted(SPLITS, key=lambda name: name != partners)]
        self.costs: dict[Four, int] = {}
        self.fours: list[Four] = []

    def improved(self, tables: Sequence[Table], rng: Random) -> list[Table]:
        """Never with more repeated partners than `tables`."""
        place = {player: index for index, player in enumerate(self.order)}
        self.fours = [tuple(sorted(place[p] for p in first + second)) for first, second in tables]
        self.fours.sort(key=sum)
        self._part_opponents(rng)
        if self.partners:
            self._close_ranks()
        return [self._split(four)[1] for four in sorted(self.fours)]

    def _split(self, four: Four) -> tuple[int, Table]:
        history = self.history
        players = [self.order[place] for place in four]
        best = None
        for mate, left, right in self.splits:
            first, second = (players[0], players[mate]), (players[left], players[right])
            repeats = history.partnered(*first) + history.partnered(*second)
            cost = repeats * PARTNER + history.opposed(first, second) * OPPONENT
            if best is None and self.partners and not repeats:
                return cost, (first, second)
            if best is None or cost < best[0]:
                best = cost, (first, second)
        assert best is not None
        return best

    def _cost(self, four: Four) -> int:
        if (cost := self.costs.get(four)) is None:
            cost = self._split(four)[0]
            if self.partners:
                a, b, c, d = four
                cost += 4 * (a * a + b * b + c * c + d * d) - (a + b + c + d) ** 2
            self.costs[four] = cost
        return cost

    def _swaps(self, here: int, reach: int) -> Iterator[tuple[int, int, int, int, Four, Four]]:
        """Each as: the change in cost, the other table, the two who move, the two new tables."""
        mine = self.fours[here]
        for there in range(max(0, here - reach), min(len(self.fours), here + reach + 1)):
            if there == here:
                continue
            theirs = self.fours[there]
            before = self._cost(mine) + self._cost(theirs)
            for i, out in enumerate(mine):
                for j, into in enumerate(theirs):
                    one = tuple(sorted((*mine[:i], into, *mine[i + 1 :])))
                    other = tuple(sorted((*theirs[:j], out, *theirs[j + 1 :])))
                    yield self._cost(one) + self._cost(other) - before, there, out, into, one, other

    def _part_opponents(self, rng: Random) -> None:
        """Tabu search: the best swap out of a table with a repeat, even if it is for the worse."""
        fours = self.fours
        best, excess, stale, step = list(fours), 0, 0, 0
        moved: dict[int, int] = {}
        while stale < PATIENCE and len(fours) > 1:
            troubled = [index for index, four in enumerate(fours) if self._cost(four) >= OPPONENT]
            if not troubled:
                break
            here = rng.choice(troubled)
            step, stale = step + 1, stale + 1
            allowed = (
                swap
                for swap in self._swaps(here, REACH)
                if max(moved.get(swap[2], 0), moved.get(swap[3], 0)) < step
            )
            if (swap := min(allowed, default=None)) is None:
                continue
            change, there, out, into, one, other = swap
            fours[here], fours[there] = one, other
            moved[out] = moved[into] = step + rng.randint(1, SETTLING)
            if (excess := excess + change) < 0:
                if excess < -OPPONENT // 2:
                    stale = 0
                best, excess = list(fours), 0
        self.fours = best

    def _close_ranks(self) -> None:
        """Brings near places together again, wherever that costs no repeat."""
        fours = self.fours
        changed = True
        while changed:
            changed = False
            fours.sort(key=sum)
            for here in range(len(fours)):
                if fours[here][-1] - fours[here][0] < len(fours[here]):
                    continue
                swap = min(self._swaps(here, 2))
                if swap[0] < 0:
                    fours[here], fours[swap[1]] = swap[4:]
                    changed = True
