"""What a referee can give in a tournament, and what fouls build up to."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scoring.engine.notes import check_number
from scoring.engine.rules import MAX_TARGET

MAX_SANCTIONS = 6
MAX_FOULS = 99


class Card(StrEnum):
    YELLOW = "yellow"
    RED = "red"
    BLACK = "black"

    @property
    def loses_game(self) -> bool:
        return self != Card.YELLOW


class Consequence(NamedTuple):
    """What one foul brings, given those before it."""

    number: int
    card: Card | None
    expels: bool

    @property
    def loses_game(self) -> bool:
        return bool(self.card and self.card.loses_game)


@dataclass(frozen=True)
class Discipline:
    # The points that the referee's page offers to take.
    sanctions: tuple[int, ...] = ()
    # A sanction of at least this brings the next card.
    card_at: int | None = None
    # This foul disqualifies. A warning is a foul too.
    expel_at: int | None = None

    def check(self) -> None:
        check_number(len(self.sanctions), "sanctions", 0, MAX_SANCTIONS)
        for points in self.sanctions:
            check_number(points, "sanctions", 1, MAX_TARGET)
        if self.card_at is not None:
            check_number(self.card_at, "card_at", 1, MAX_TARGET)
        if self.expel_at is not None:
            check_number(self.expel_at, "expel_at", 1, MAX_FOULS)

    def consequences(self, fouls: Iterable[int]) -> list[Consequence]:
        """For one entrant's fouls in the order given, each as the points that it takes."""
        cards, found = iter(Card), []
        for number, points in enumerate(fouls, 1):
            carded = self.card_at is not None and points >= self.card_at
            card = next(cards, Card.BLACK) if carded else None
            found.append(Consequence(number, card, number == self.expel_at))
        return found
