"""A match card: a set number of games, all played. Its games are the match's boards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tournaments.engine.sanctions import Score

# The board under which a return leg keeps a copy of the first leg's games won.
FIRST_LEG = 0


@dataclass(frozen=True)
class CardTerms:
    games: int
    # So many of them, the first, are one against one.
    singles: int = 0
    # If not, one more game decides.
    may_be_level: bool = True

    def players_in(self, board: int) -> int:
        """On each side. A deciding game is like the last."""
        return 1 if min(board, self.games) <= self.singles else 2

    def seats(self, board: int) -> slice:
        """Where a game's players are in a side's line-up."""
        start = sum(map(self.players_in, range(1, board)))
        return slice(start, start + self.players_in(board))

    @property
    def most_seats(self) -> int:
        return self.seats(self.most_games).stop

    def seated(self, lineup: Sequence[str], board: int) -> tuple[str, ...]:
        """A side's players in one game; none, unless all are named."""
        players = tuple(filter(None, lineup[self.seats(board)]))
        return players if len(players) == self.players_in(board) else ()

    @property
    def most_games(self) -> int:
        return self.games + (not self.may_be_level)


class Line(NamedTuple):
    """One game of a card. With neither value, it is still to be played."""

    winner: int | None = None
    totals: tuple[int, int] | None = None

    @property
    def leader(self) -> int | None:
        lead = self.totals[0] - self.totals[1] if self.totals else 0
        return self.winner or (1 if lead > 0 else 2 if lead else None)


class Card(NamedTuple):
    """As it is written: its total, or its games, or who did not come. With none, it is blank."""

    total: tuple[int, int] | None = None
    lines: tuple[Line, ...] = ()
    absent: tuple[int, ...] = ()
    # Each side's players, seat by seat, with "" for one not named. None leaves them as they are.
    lineups: tuple[tuple[str, ...], ...] | None = None

    @property
    def games_won(self) -> tuple[int, int]:
        winners = [line.leader for line in self.lines]
        return self.total or (winners.count(1), winners.count(2))

    @property
    def is_blank(self) -> bool:
        return not (self.total or self.absent or any(map(any, self.lines)))

    @property
    def players(self) -> list[str]:
        """Once for each seat that names them."""
        return [player for lineup in self.lineups or () for player in lineup if player]

    def renamed(self, to: Mapping[str, str]) -> "Card":
        """With ids in place of its players' names, or names in place of ids."""
        lineups = self.lineups and tuple(tuple(p and to[p] for p in its) for its in self.lineups)
        return self._replace(lineups=lineups)


def read_card(stored: dict[str, Any]) -> Card:
    lineups = stored["lineups"] and tuple(map(tuple, stored["lineups"]))
    lines = tuple(Line(winner, totals and tuple(totals)) for winner, totals in stored["lines"])
    return Card(stored["total"] and tuple(stored["total"]), lines, tuple(stored["absent"]), lineups)


def forfeited(board: int, absent: Collection[int]) -> Score:
    present = {1, 2}.difference(absent)
    return Score(board, 1, (0, 0), min(present, default=None), absent=tuple(sorted(absent)))


def won_by(board: int, side: int) -> Score:
    """A game of which only the winner is known."""
    return Score(board, 1, (0, 0), side)


def spread(total: Sequence[int], known: Sequence[Score], carried: int = 0) -> list[Score] | None:
    """The games that, with those `known`, make up a total. None if the total cannot hold them.

    Their order means nothing, except that the last is the winner's, as a deciding game would be.
    `carried` is side 1's lead from a first leg.
    """
    owed = {side: total[side - 1] - sum(s.winner == side for s in known) for side in (1, 2)}
    free = sorted(set(range(1, sum(total) + 1)) - {score.board for score in known})
    if min(owed.values()) < 0 or sum(owed.values()) != len(free):
        return None
    order = (2, 1) if total[0] + carried > total[1] else (1, 2)
    winners = (side for side in order for _game in range(owed[side]))
    return [won_by(board, side) for board, side in zip(free, winners, strict=True)]
