"""Reasons and refusals as data. `scoring.wording` puts them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Note:
    """`values` holds only what JSON can; `more` continues the same sentence."""

    code: str
    values: Mapping[str, Any] = field(default_factory=dict)
    more: tuple["Note", ...] = ()


class Refused(Exception):
    """`field` names the input at fault, and `hand` the number of the hand that it is in."""

    def __init__(self, note: Note, field: str | None = None, hand: int | None = None) -> None:
        super().__init__(note)
        self.note = note
        self.field = field
        self.hand = hand


def refusal(code: str, field: str | None = None, /, **values: Any) -> Refused:
    return Refused(Note(code, values), field)


def shown(value: object) -> str:
    """Enough of a bad value to know it by, and safe to print."""
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    if isinstance(value, int) and abs(value) > 10**30:
        return "…"
    text = "null" if value is None else str(value)
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:41])
    return text if len(text) <= 40 else text[:40] + "…"


def quoted(value: object) -> str:
    """Where a number is wanted, the marks show that "35" is text."""
    return f'"{shown(value)}"' if isinstance(value, str) else shown(value)


def check_number(value: object, field: str, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise refusal(
            "not-in-range", field, field=field, value=quoted(value), least=least, most=most
        )


def check_choice(value: object, field: str, choices: tuple[object, ...]) -> None:
    # Comparing types too keeps 1 from passing as True, and 9.0 as 9.
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        listed = ", ".join(str(choice).lower() for choice in choices)
        raise refusal("not-a-choice", field, field=field, value=shown(value), choices=listed)
