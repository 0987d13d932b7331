"""Who has sat with whom. Players are numbered by their place in the seeding, never by id."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from tournaments.engine.facts import Facts, Pause

Couple = tuple[int, int]
Table = tuple[Couple, Couple]

# These go into a player's record as a game does.
SCORED = (Pause.BYE, Pause.HALF, Pause.LOSS)


class History:
    def __init__(self, facts: Facts) -> None:
        self.ids = facts.entrants
        self.number = {entrant: player for player, entrant in enumerate(self.ids)}
        self.present = self.players(facts.present)
        self.remaining = self.players(e for e in self.ids if e not in facts.gone)
        self.partners: list[Counter[int]] = [Counter() for _ in self.ids]
        self.opponents: list[Counter[int]] = [Counter() for _ in self.ids]
        # Towards so many games each, a scored pause is a game and an annulled game is none.
        self.games = [0] * len(self.ids)
        self.rests = [0] * len(self.ids)
        by_games = bool(facts.plan.games_each)
        for meeting in facts.meetings:
            first, second = map(self.players, meeting.sides)
            for one, other in product(first, second):
                _count(self.opponents, one, other)
            for side in (first, second):
                if len(side) == 2:
                    _count(self.partners, *side)
            if not by_games or facts.annulled.isdisjoint(meeting.entrants):
                for player in first + second:
                    self.games[player] += 1
        for rest in facts.rests:
            for player in self.players([rest.entrant]):
                self.rests[player] += rest.kind in (Pause.BYE, Pause.REST)
                self.games[player] += by_games and rest.kind in SCORED

    def players(self, entrants: Iterable[str]) -> list[int]:
        return [self.number[entrant] for entrant in entrants if entrant in self.number]

    def named(self, players: Iterable[int]) -> list[str]:
        return [self.ids[player] for player in players]

    def partnered(self, one: int, other: int) -> int:
        return self.partners[one].get(other, 0)

    def opposed(self, first: Couple, second: Couple) -> int:
        """How often, in all, a player of one couple has faced a player of the other."""
        one, two = self.opponents[first[0]].get, self.opponents[first[1]].get
        left, right = second
        return one(left, 0) + one(right, 0) + two(left, 0) + two(right, 0)


def _count(times: list[Counter[int]], one: int, other: int) -> None:
    times[one][other] += 1
    times[other][one] += 1
