"""A finished game: what its sheet says, and how it counts once sanctions have come off it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from tournaments.engine.points import Credit

# A side, and the place in it from 0 of one of two rotating partners.
Partner = tuple[int, int]


class Sanction(NamedTuple):
    side: int
    # The place of the rotating partner on whom alone it falls. None for the whole side.
    place: int | None
    points: int
    # It brought a red or a black card.
    loses_game: bool = False


class Score(NamedTuple):
    """A finished game of a match. Squads play on several boards; everyone else on the first."""

    board: int
    number: int
    totals: tuple[int, int]
    winner: int | None
    pollona: bool = False
    absent: tuple[int, ...] = ()
    sanctions: tuple[Sanction, ...] = ()

    @property
    def partners_sanctioned(self) -> set[Partner]:
        return {(each.side, each.place) for each in self.sanctions if each.place is not None}


class Counted(NamedTuple):
    """A game as the table counts it. After a forfeit the two credits do not mirror each other."""

    credits: tuple[Credit, Credit]
    winner: int | None
    pollona: bool = False
    forfeited: bool = False
    # Each side had a red or a black card.
    both_lose: bool = False
    # What it was decided from, if it has sanctions.
    sheet: Score | None = None

    @property
    def totals(self) -> tuple[int, int]:
        return self.credits[0][0], self.credits[1][0]


def read_sanctions(stored: Iterable[list[Any]] | None) -> tuple[Sanction, ...]:
    return tuple(Sanction(*each) for each in stored or ())


def decide(score: Score, target: int, partner: Partner | None = None) -> Counted:
    """A game that was played: for the table, or for one rotating `partner`'s own record."""
    (first, second), winner = score.totals, score.winner
    taken, carded = {1: 0, 2: 0}, set()
    for each in score.sanctions:
        if each.place is None or (each.side, each.place) == partner:
            taken[each.side] += each.points
            carded |= {each.side} if each.loses_game else set()
    if len(carded) == 2:
        return Counted(((0, target), (0, target)), None, both_lose=True, sheet=score)
    if carded:
        first, second, winner = (0, target, 2) if 1 in carded else (target, 0, 1)
    elif any(taken.values()):
        first, second = _less(first, taken[1]), _less(second, taken[2])
        # Level is a loss for the offender; of two, for the one who was given more.
        if lead := first - second or taken[2] - taken[1]:
            winner = 1 if lead > 0 else 2
    # A sanction makes no pollona, and spares nobody one that they suffered.
    pollona = score.pollona and winner == score.winner
    sheet = score if score.sanctions else None
    return Counted(((first, second), (second, first)), winner, pollona, sheet=sheet)


def _less(total: int, points: int) -> int:
    """Never below 0. One that the sheet's own fouls took below 0 stays there."""
    return max(total - points, min(total, 0))
