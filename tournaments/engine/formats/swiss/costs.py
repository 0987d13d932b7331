"""What each way to pair a Swiss round costs. docs/swiss.md has the reasoning."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import combinations

from tournaments.engine.facts import Facts, Pause
from tournaments.engine.formats.matching import Pair, within
from tournaments.engine.standings import standings


class Field:
    """Those present, in a line. With an odd count, the place after the last is the bye."""

    def __init__(self, facts: Facts) -> None:
        present = set(facts.present)
        rows = [row for row in standings(facts) if row.entrant in present]
        self.table = {row.entrant: place for place, row in enumerate(rows)}
        self.half_wins = {row.entrant: int(2 * row.tally.wins) for row in rows}
        if facts.rounds:
            self.line = sorted(self.table, key=lambda entrant: -self.half_wins[entrant])
        else:
            self.line = _top_against_bottom(facts.present)
        self.bye = len(self.line)
        self.size = self.bye + self.bye % 2

        self.opponents: dict[str, list[str]] = {entrant: [] for entrant in facts.entrants}
        for meeting in facts.meetings:
            first, second = meeting.entrants
            self.opponents.setdefault(first, []).append(second)
            self.opponents.setdefault(second, []).append(first)
        self.byes = Counter(rest.entrant for rest in facts.rests if rest.kind == Pause.BYE)
        self.missed = {e for e in self.line if len(self.opponents[e]) + self.byes[e] < facts.rounds}

        places = {entrant: place for place, entrant in enumerate(self.line)}
        self.met = [[places[o] for o in self.opponents[e] if o in places] for e in self.line]
        self.clubs = [facts.clubs.get(e) if facts.plan.clubs_apart else None for e in self.line]
        self._scores = [self.half_wins[entrant] for entrant in self.line]
        queue = sorted(self.line, key=lambda e: (self.byes[e], e in self.missed, -self.table[e]))
        self._turns = {places[entrant]: turn for turn, entrant in enumerate(queue)}

        # Each price is more than a whole round can run up in all the prices before it.
        tables = self.size // 2
        spread = max(self._scores, default=0) - min(self._scores, default=0)
        self._mates_price = tables * self.size**2 + 1
        self._square_price = self._mates_price * (tables + 1 if any(self.clubs) else 1)
        self._gap_price = self._square_price * (tables * spread**2 + 1)
        self._turn_price = self._gap_price * (tables * spread + 1)
        self._rematch_price = self._turn_price * self.size

    def cost(self, upper: int, lower: int) -> int:
        if lower == self.bye:
            return self._turns[upper] * self._turn_price
        cost = (lower - upper) ** 2
        if gap := self._scores[upper] - self._scores[lower]:
            cost += gap * (self._gap_price + gap * self._square_price)
        if lower in self.met[upper]:
            cost += self.met[upper].count(lower) * self._rematch_price
        if self.mates(upper, lower):
            cost += self._mates_price
        return cost

    def mates(self, upper: int, lower: int) -> bool:
        return bool(self.clubs[upper]) and self.clubs[upper] == self.clubs[lower]

    def faults(self, pairs: list[Pair]) -> tuple[int, int]:
        """A round's rematches, and how many byes ahead of the others its bye already is."""
        rematches = sum(self.met[upper].count(lower) for upper, lower in pairs)
        if (resting := self.resting(pairs)) is None:
            return rematches, 0
        return rematches, self.byes[resting] - min(self.byes[entrant] for entrant in self.line)

    def resting(self, pairs: list[Pair]) -> str | None:
        return next((self.line[upper] for upper, lower in pairs if lower == self.bye), None)

    def all_costs(self) -> dict[Pair, int]:
        return {pair: self.cost(*pair) for pair in combinations(range(self.size), 2)}

    def near_costs(self) -> dict[Pair, int]:
        """Of every pair that can be in a cheapest round, and few others.

        Two who meet across others could trade opponents with those between them, and gain,
        unless a trade brings a rematch or club mates. So they span no more places than they
        have such obstacles within the reach of the round's longest pair, and the bye.
        """
        slack = 1 + self.bye % 2
        reach = self.bye
        while True:
            obstacles = self._obstacles(reach)
            if (narrower := 2 * max(obstacles, default=0) + slack) >= reach:
                break
            reach = narrower
        costs = {
            (upper, lower): self.cost(upper, lower)
            for upper, lower in within(self.bye, reach)
            if lower - upper <= obstacles[upper] + obstacles[lower] + slack
        }
        if self.bye % 2:
            costs |= {(place, self.bye): self.cost(place, self.bye) for place in range(self.bye)}
        return costs

    def _obstacles(self, reach: int) -> list[int]:
        """For each place, the past opponents and club mates at most `reach` away."""
        counts = [
            len([other for other in met if abs(other - place) <= reach])
            for place, met in enumerate(self.met)
        ]
        members = defaultdict(list)
        for place, club in enumerate(self.clubs):
            if club:
                members[club].append(place)
        for places in members.values():
            for place in places:
                near = bisect_right(places, place + reach) - bisect_left(places, place - reach)
                counts[place] += near - 1
        return counts


def _top_against_bottom(seeds: list[str]) -> list[str]:
    """For eight, 1 5 6 2 3 7 8 4: neighbours meet, and so do those two apart, across the halves."""
    half = len(seeds) // 2
    line = []
    for index in range(half):
        top, bottom = seeds[index], seeds[half + index]
        line += [bottom, top] if index % 2 else [top, bottom]
    return line + seeds[2 * half :]
