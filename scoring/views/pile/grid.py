"""The boxes of a sheet: what was typed in them, and what a saved game puts in them."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.codec import read_award, read_entry
from scoring.engine.hand import Entry
from scoring.engine.paper import Row, written_points
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.forms.fields import number
from scoring.names import tidy
from scoring.queries.sheet import Line
from scoring.views.pile.asking import Ask, Box, Choice

MOST_ROWS = 300
# For a browser with no script, which cannot add any.
LEAST_ROWS, SPARE_ROWS = 16, 4
TRANQUE = "0"
DASHES = ("-", "–", "—")

# One row's boxes, by name.
Typed = dict[str, str]


class Grid:
    """A row's boxes repeat their names down the page, so a row can be added anywhere."""

    def __init__(self, rules: Rules, data: QueryDict) -> None:
        self.rules = rules
        self.sides = range(1, rules.sides + 1)
        self.points = [f"points_{side}" for side in self.sides]
        self.pips = ["ending", *(f"pips_{seat}" for seat in rules.seats), "opener", "closer"]
        names = [*self.points, *self.pips]
        columns = [data.getlist(name) for name in names]
        if max(map(len, columns)) > MOST_ROWS:
            raise BadInput(_("A game can have at most %(most)s hands.") % {"most": MOST_ROWS})
        self.values = {name: tidy(data.get(name, "")[:1000]) for name in data if name not in names}
        self.hands: list[Typed] = [
            {name: tidy(text[:20]) for name, text in zip(names, texts, strict=True)}
            for texts in zip_longest(*columns, fillvalue="")
        ]
        # With no script, an answer comes as the button that was pressed.
        with suppress(ValueError, AttributeError, RecursionError):
            self._write(json.loads(data.get("answer", "{}")))

    def _write(self, changes: Mapping[Box, object]) -> None:
        for box, value in changes.items():
            name, _dot, row = box.partition(".")
            if not row:
                self.values[name] = tidy(str(value))
            elif 0 < int(row) <= len(self.hands):
                self.hands[int(row) - 1][name] = tidy(str(value))

    def show(self, lines: Sequence[Line], signed: Sequence[Sequence[int]] = ()) -> None:
        self.hands = [*map(self._as_typed, lines), *map(self._as_points, signed)]
        self.values["way"] = "points"

    def _as_points(self, points: Sequence[int]) -> Typed:
        """A void hand has a 0 in each column, since an empty row is no hand."""
        figures = (str(each) if each or not any(points) else "" for each in points)
        return dict.fromkeys(self.pips, "") | dict(zip(self.points, figures, strict=True))

    def _as_typed(self, line: Line) -> Typed:
        entry = read_entry(line.entry)
        if not entry.ending:
            return self._as_points(written_points(read_award(line.award)))
        pips = ("" if seat == entry.out else entry.held.get(seat, "") for seat in self.rules.seats)
        boxes = entry.out or TRANQUE, *pips, entry.opener or "", entry.closer or ""
        return dict.fromkeys(self.points, "") | dict(zip(self.pips, map(str, boxes), strict=True))

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def read(self, name: str, field: forms.Field) -> Any:
        return _clean(field, self[name], name)

    def has_agreed(self, *subject: object) -> bool:
        return digest(*subject) in self["agreed"].split()

    def agreed_also(self, *subject: object) -> str:
        """The box `agreed` with one more yes, which holds while the subject is the same."""
        return " ".join([*self["agreed"].split()[-20:], digest(*subject)])

    def agreeing(self, label: str, *subject: object) -> Choice:
        return Choice(label, {"agreed": self.agreed_also(*subject)})

    def totals(self) -> list[int | None]:
        return [self.read(f"total_{side}", number(_("Total"))) for side in self.sides]

    def rows(self, stored: Sequence[Line] = ()) -> list[Row]:
        """One that is as it was shown keeps its award, and the bonuses that no box holds."""
        rows, unused = [], {at: self._as_typed(line) for at, line in enumerate(stored, 1)}
        for at, hand in enumerate(self.hands, 1):
            movable = (n for n in unused if stored[n - 1].entry.keys() & {"bonuses", "fouls"})
            if same := next((n for n in (at, *movable) if unused.get(n) == hand), None):
                line = stored[same - 1]
                rows.append(Row(at, (), read_entry(line.entry), read_award(line.award)))
                del unused[same]
            elif any(text not in ("", *DASHES) for text in hand.values()):
                figures = [self._figure(at, name) for name in self.points]
                rows.append(Row(at, figures, self._entry(at)))
        return rows

    def _figure(self, at: int, name: str, most: int = 99_999) -> int | None:
        text, field = (
            self.hands[at - 1][name],
            number(_("Hand %(number)d") % {"number": at}, most=most),
        )
        field.error_messages["invalid"] = _("Write the points in figures alone, such as 35.")
        return None if text in DASHES else _clean(field, text, f"{name}.{at}")

    def _entry(self, at: int) -> Entry | None:
        if not any(self.hands[at - 1][name] for name in self.pips):
            return None
        ending, opener, closer = (
            self._figure(at, name, self.rules.players) for name in ("ending", "opener", "closer")
        )
        if ending is None:
            raise in_hand(at, _("Say how the hand ended: dominó or tranque."), ["ending"])
        pips = {seat: self._figure(at, f"pips_{seat}") for seat in self.rules.seats}
        if missing := [s for s in self.rules.seats_to_count(ending or None) if pips[s] is None]:
            raise in_hand(at, _("Type the pips that each player has left."), [f"pips_{missing[0]}"])
        held = tuple(each or 0 if seat == ending else each for seat, each in pips.items())
        how = "domino" if ending else "tranque"
        return Entry(how, ending or None, held, opener=opener, closer=closer)

    @property
    def shown_rows(self) -> list[Typed]:
        spare = max(LEAST_ROWS - len(self.hands), SPARE_ROWS * any(map(_is_used, self.hands[-1:])))
        return [*self.hands, *[dict.fromkeys([*self.points, *self.pips], "")] * spare]


def _is_used(hand: Typed) -> bool:
    return any(hand.values())


def _clean(field: forms.Field, text: str, box: Box) -> Any:
    try:
        return field.clean(text)
    except ValidationError as error:
        raise Ask(f"{field.label}: {error.messages[0]}", [box]) from None


def in_hand(at: int, cause: str, names: Sequence[str], choices: Sequence[Choice] = ()) -> Ask:
    text = _("Hand %(number)d: %(cause)s") % {"number": at, "cause": cause}
    return Ask(text, [f"{name}.{at}" for name in names], choices)
