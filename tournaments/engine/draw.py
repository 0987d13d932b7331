"""What every format does, and what it hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from scoring.engine.notes import Note, refusal
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.match import Side
from tournaments.engine.plan import Plan
from tournaments.engine.points import DEFAULT_CRITERIA
from tournaments.engine.standings import Row, standings

if TYPE_CHECKING:
    from tournaments.engine.formats.bracket import Slot

T = TypeVar("T")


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
    # 1 or 2, where it is one leg of ties that have two.
    leg: int = 0


def need_entrants(count: int, least: int) -> None:
    if count < least:
        raise refusal("too-few-entrants", "entrants", count=count, least=least)


def gettext_noop(label: str) -> str:
    """Marks an English label for translation. The engine itself translates nothing."""
    return label


@dataclass(frozen=True, kw_only=True)
class Format:
    """How a format draws, and what it allows. Nothing outside its own module tests its name."""

    name: str
    label: str
    # The most rounds that so many entrants take, if all goes as planned.
    length: Callable[[Plan, int], int]
    # Whether no round is left to draw.
    exhausted: Callable[[Facts], bool]
    # The next round. Called only while not exhausted, with the results that it waits for.
    draw: Callable[[Facts], Draw]
    # The fields of `Plan` that it reads, beside those that every format has.
    options: tuple[str, ...] = ()
    # Raises `Refused` if so many entrants cannot play it.
    check: Callable[[Plan, int], None] = lambda plan, count: need_entrants(count, 2)
    # Whether a draw depends on the results before it.
    waits: Callable[[Plan], bool] = lambda plan: True
    # Whether all its rounds are open at once.
    any_order: Callable[[Plan], bool] = lambda plan: False
    # What a round is worth to an entrant left over.
    pause: Callable[[Plan], Pause] = lambda plan: Pause.REST
    # The plan for so many entrants, made so many rounds long.
    resized: Callable[[Plan, int, int], Plan] = lambda plan, count, n: replace(plan, rounds=n)
    table: Callable[[Facts], list[Row]] = standings
    # The order of that table in a tournament made on the pages, unless the organizer gives one.
    criteria: tuple[str, ...] = DEFAULT_CRITERIA
    # The figures to show with its table, where the organizer's criteria do not order it.
    figures: tuple[str, ...] = ()
    # Its fixtures, if it is a bracket; and the fewest matches that one of so many entrants plays.
    slots: Callable[[Facts], "list[Slot]"] = lambda facts: []
    fewest_matches: Callable[[Plan, int], int] = lambda plan, count: 1
    is_bracket: bool = False
    # Of a fixture that is a return leg, the key of its first leg.
    first_leg: Callable[[Plan, str], str] = lambda plan, key: ""
    # The entrants who make up one side of a match.
    side_size: int = 1
    # An entrant's matches can be struck out without harm to a partner or to a bracket.
    can_annul: bool = False
    # Entrants can join after the first draw, sit a round out, or be given one more table.
    late_entry: bool = True
    # Rounds that nobody has begun are drawn again when the field changes.
    redraws: bool = False
    # Everyone meets everyone, so a match that is missed is owed.
    meets_all: bool = False


def one_on_one(first: str, second: str, key: str = "") -> Pairing:
    return Pairing(((first,), (second,)), key)


def snake(entrants: Sequence[T], groups: int) -> tuple[tuple[T, ...], ...]:
    """Deals seeds into groups there and back: 1-4-5-8 and 2-3-6-7."""
    dealt: list[list[T]] = [[] for _ in range(groups)]
    for index, entrant in enumerate(entrants):
        lap, step = divmod(index, groups)
        dealt[groups - 1 - step if lap % 2 else step].append(entrant)
    return tuple(map(tuple, dealt))
