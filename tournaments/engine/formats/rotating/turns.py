"""Whose turn it is to play, and whose to rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tournaments.engine.facts import Facts
from tournaments.engine.formats.rotating.history import History
from tournaments.engine.formats.rotating.limits import SEATS, length, seats_for


@dataclass(frozen=True)
class Turns:
    games: Sequence[int]
    rests: Sequence[int]
    # Those who have not left.
    field: Sequence[int]
    # The stage ends by one of these two.
    games_each: int | None
    rounds_left: int
    tables: int | None

    @classmethod
    def of(cls, facts: Facts, history: History) -> "Turns":
        plan = facts.plan
        return cls(
            history.games,
            history.rests,
            history.remaining,
            plan.games_each,
            length(plan, len(history.ids)) - facts.rounds,
            facts.tables if plan.games_each else None,
        )

    def owed(self, players: Sequence[int]) -> list[int]:
        """Those of them who are still to play."""
        if self.games_each:
            return [player for player in players if self.games[player] < self.games_each]
        return list(players) if self.rounds_left > 0 else []

    @property
    def over(self) -> bool:
        return len(self.owed(self.field)) < SEATS

    def seated(self, order: Sequence[int]) -> list[int]:
        """The fewest games play first, so whoever missed a round is not first to rest.

        Among equals, the last in `order` rest. The answer keeps that order.
        """
        return self._foremost(order, seats_for(len(self.owed(order)), self.tables))

    def lap(self, order: Sequence[int]) -> list[int]:
        """Those seated and, where tables are short, all who are as due: an even number."""
        games = [self.games[player] for player in self.owed(order)]
        seats = seats_for(len(games), self.tables)
        due = games.count(min(games)) if seats < seats_for(len(games)) else 0
        return self._foremost(order, max(seats, min(due + 1, len(games)) // 2 * 2))

    def _foremost(self, order: Sequence[int], count: int) -> list[int]:
        owed = self.owed(order)
        queue = sorted(owed, key=lambda player: (self.games[player], -self.rests[player]))
        chosen = set(queue[:count])
        return [player for player in owed if player in chosen]

    def after(self, seated: Sequence[int]) -> "Turns":
        playing = set(seated)
        return replace(
            self,
            games=[games + (player in playing) for player, games in enumerate(self.games)],
            rests=[rests + (player not in playing) for player, rests in enumerate(self.rests)],
            rounds_left=self.rounds_left - 1,
        )

    def most_games_left(self, player: int) -> int:
        return self.games_each - self.games[player] if self.games_each else self.rounds_left
