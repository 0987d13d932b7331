"""The record of one player, one pair or a whole club."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from tournaments.engine.match import Side
from tournaments.queries.records.results import ClubSnapshot, Result

FORM = 10
# Fewer games than this say nothing of a partner or a rival.
ENOUGH_GAMES = 3


@dataclass(slots=True)
class Together:
    """Games with or against someone, and how many of them the record's owner won."""

    who: Side
    name: str = ""
    played: int = 0
    won: int = 0
    lost: int = 0


class Career:
    def __init__(self, snapshot: ClubSnapshot, who: Side) -> None:
        self.snapshot, self.who = snapshot, who
        self.games = [(game, side) for game in snapshot.results if (side := game.side_of(who))]
        self.outcomes = [_outcome(game, side) for game, side in self.games]
        self.count = Counter(self.outcomes)
        self.pollonas = Counter(_outcome(game, side) for game, side in self.games if game.pollona)

    @property
    def form(self) -> list[str]:
        return self.outcomes[-FORM:]

    @cached_property
    def _streaks(self) -> list[tuple[str, int]]:
        return [(outcome, len(list(run))) for outcome, run in groupby(self.outcomes)]

    @property
    def streak(self) -> tuple[str, int] | None:
        return self._streaks[-1] if self._streaks else None

    @property
    def best_streak(self) -> int:
        return max((length for outcome, length in self._streaks if outcome == "won"), default=0)

    @cached_property
    def partners(self) -> list[Together]:
        return self._gather(
            (game, side, (player,))
            for game, side in self.games
            for player in game.sides[side - 1]
            if player not in self.who
        )

    @cached_property
    def rivals(self) -> list[Together]:
        """A player's rivals are players; a pair's, pairs."""
        return self._gather(
            (game, side, rival)
            for game, side in self.games
            for number, other in enumerate(game.sides, 1)
            if number != side
            for rival in ([tuple(sorted(other))] if len(self.who) > 1 else zip(other))
        )

    @property
    def best_partner(self) -> Together | None:
        tried = (each for each in self.partners if each.played >= ENOUGH_GAMES and each.won)
        return max(tried, key=lambda each: each.won / each.played, default=None)

    @property
    def hardest_rival(self) -> Together | None:
        tried = (each for each in self.rivals if each.played >= ENOUGH_GAMES and each.lost)
        return max(tried, key=lambda each: each.lost / each.played, default=None)

    def _gather(self, meetings: Iterator[tuple[Result, int, Side]]) -> list[Together]:
        """The most games first, which also breaks a tie for best or hardest."""
        counts: dict[Side, Counter[str]] = defaultdict(Counter)
        for game, side, other in meetings:
            counts[other][_outcome(game, side)] += 1
        found = [
            Together(who, self.snapshot.name(who), count.total(), count["won"], count["lost"])
            for who, count in counts.items()
        ]
        return sorted(found, key=lambda each: (-each.played, each.name))


def longest_streak(results: Sequence[Result]) -> tuple[str, int] | None:
    """The player who first won so many in a row."""
    running: Counter[str] = Counter()
    best: tuple[str, int] | None = None
    for game in results:
        for number, side in enumerate(game.sides, 1):
            for player in side:
                running[player] = running[player] + 1 if game.winner == number else 0
                if running[player] > (best[1] if best else 0):
                    best = player, running[player]
    return best


def _outcome(game: Result, side: int) -> str:
    return "drawn" if game.winner is None else "won" if game.winner == side else "lost"
