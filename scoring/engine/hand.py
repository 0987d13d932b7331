"""One hand: what was entered, and what it was awarded."""

from dataclasses import dataclass

from scoring.engine.notes import Note


@dataclass(frozen=True)
class Claim:
    """A bonus that `side` earned, or a foul that it committed."""

    name: str
    side: int


@dataclass(frozen=True)
class Entry:
    """As pips, with an `ending` of "domino" or "tranque"; or as a `winner` and `points`.

    With neither it is a void hand. Pips that do not count may be None.
    """

    ending: str | None = None
    out: int | None = None
    pips: tuple[int | None, ...] = ()
    winner: int | None = None
    points: int = 0
    opener: int | None = None
    closer: int | None = None
    bonuses: tuple[Claim, ...] = ()
    fouls: tuple[Claim, ...] = ()

    @property
    def held(self) -> dict[int, int]:
        """The pips that were given, by seat."""
        return {seat: pips for seat, pips in enumerate(self.pips, 1) if pips is not None}


@dataclass(frozen=True)
class Award:
    """`points` go by side and include the extras; `counted` is the winner's before them."""

    winner: int | None
    points: tuple[int, ...]
    reason: Note
    opener: int | None = None
    counted: int = 0
    # It was won against a lead under `in_a_row`, and sends every total back to 0.
    breaks_run: bool = False
