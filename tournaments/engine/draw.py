"""What every format does, and what it hands back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from scoring.engine.notes import Note, refusal
from tournaments.engine.facts import Facts, Pause, Seat
from tournaments.engine.match import Side
from tournaments.engine.plan import Plan


@dataclass(frozen=True)
class Pairing:
    sides: tuple[Side, Side]
    key: str = ""


@dataclass(frozen=True)
class Draw:
    """One round, best table first. A note's `entrants` value lists the ids that it speaks of."""

    pairings: tuple[Pairing, ...]
    rests: tuple[tuple[str, Pause], ...] = ()
    notes: tuple[Note, ...] = ()
    scratched: tuple[tuple[str, str], ...] = ()


class Format(Protocol):
    """A module of this package, or a `bracket.Bracket`."""

    @property
    def OPTIONS(self) -> tuple[str, ...]:
        """The fields of `Plan` that it reads, beside those that every format has."""

    def check(self, plan: Plan, count: int) -> None:
        """Raises `Refused` if this many entrants cannot play it."""

    def length(self, plan: Plan, count: int) -> int:
        """The most rounds that it takes, if all goes as planned."""

    def waits(self, plan: Plan) -> bool:
        """Whether a draw depends on the results before it."""

    def pause(self, plan: Plan) -> Pause:
        """What a round is worth to an entrant left over."""

    def exhausted(self, facts: Facts) -> bool:
        """No round is left to draw."""

    def draw(self, facts: Facts) -> Draw:
        """The next round. Called only while not exhausted, with the results that it waits for."""


def need_entrants(count: int, least: int) -> None:
    if count < least:
        raise refusal("too-few-entrants", "entrants", count=count, least=least)


def one_on_one(first: str, second: str, key: str = "") -> Pairing:
    return Pairing(((first,), (second,)), key)


def snake(entrants: Sequence[Seat], groups: int) -> tuple[tuple[Seat, ...], ...]:
    """Deals seeds into groups there and back: 1-4-5-8 and 2-3-6-7."""
    dealt: list[list[Seat]] = [[] for _ in range(groups)]
    for index, entrant in enumerate(entrants):
        lap, step = divmod(index, groups)
        dealt[groups - 1 - step if lap % 2 else step].append(entrant)
    return tuple(map(tuple, dealt))
