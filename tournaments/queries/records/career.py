"""The record of one player, one pair or a whole club."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.functional import cached_property

from tournaments.engine.match import Side
from tournaments.engine.sanctions import decide
from tournaments.queries.records.results import Result
from tournaments.queries.records.snapshot import ClubSnapshot
from tournaments.queries.right_of_way import giving_way

FORM = 10
# Fewer games than this say nothing of a partner or a rival.
ENOUGH_GAMES = 3
CAREERS_KEPT = 16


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
        self.games = snapshot.total(_add_games, who, kept=CAREERS_KEPT)
        self.outcomes = [outcome_of(game, side) for game, side in self._sides()]
        self.count = Counter(self.outcomes)
        self.pollonas = Counter(outcome_of(game, n) for game, n in self._sides() if game.pollona)

    def _sides(self) -> Iterator[tuple[Result, int]]:
        return ((game, side) for game in giving_way(self.games) if (side := game.side_of(self.who)))

    @property
    def latest(self) -> list[tuple[Result, int]]:
        """The games of the form, the last first, each with the side played on."""
        games = self.games[: -FORM - 1 : -1]
        return [(game, side) for game in games if (side := game.side_of(self.who))]

    @property
    def form(self) -> list[str]:
        return self.outcomes[-FORM:]

    @cached_property
    def _streaks(self) -> list[tuple[str, int]]:
        return [(outcome, len(list(run))) for outcome, run in groupby(giving_way(self.outcomes))]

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
            for game, side in self._sides()
            for player in game.sides[side - 1]
            if player not in self.who
        )

    @cached_property
    def rivals(self) -> list[Together]:
        """A player's rivals are players; a pair's, pairs."""
        return self._gather(
            (game, side, rival)
            for game, side in self._sides()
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
            counts[other][outcome_of(game, side)] += 1
        found = [
            Together(who, self.snapshot.name(who), count.total(), count["won"], count["lost"])
            for who, count in giving_way(counts.items())
        ]
        return sorted(found, key=lambda each: (-each.played, each.name))


def _add_games(games: Sequence[Result], earlier: list[Result] | None, who: Side) -> list[Result]:
    return (earlier or []) + [g.seen_by(who) for g in giving_way(games) if g.side_of(who)]


@dataclass
class ClubFigures:
    pollonas: int = 0
    # The player who first won so many in a row.
    longest_streak: tuple[str, int] | None = None
    # Each player's wins since their last game without one.
    running: Counter[str] = field(default_factory=Counter)


def club_figures(snapshot: ClubSnapshot) -> ClubFigures:
    return snapshot.total(_add_figures)


def _add_figures(games: Sequence[Result], earlier: ClubFigures | None) -> ClubFigures:
    earlier = earlier or ClubFigures()
    pollonas, best, running = earlier.pollonas, earlier.longest_streak, earlier.running.copy()
    for game in giving_way(games):
        pollonas += game.pollona
        for number, side in enumerate(game.sides, 1):
            for player in side:
                own = game.seen_by((player,)) if game.sheet else game
                running[player] = running[player] + 1 if own.winner == number else 0
                if running[player] > (best[1] if best else 0):
                    best = player, running[player]
    return ClubFigures(pollonas, best, running)


def outcome_of(game: Result, side: int | None) -> str:
    if game.winner is None:
        return "lost" if game.sheet and decide(game.sheet, game.target).both_lose else "drawn"
    return "won" if game.winner == side else "lost"
