"""Which tables of a file are read, and by which columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.notes import shown
from scoring.errors import BadInput
from scoring.names import loose
from scoring.sheets.table import Row, Table
from tournaments.importing.columns import HEADER_WITHIN, Layout, by_content, guess, likely_header
from tournaments.importing.score_sheets import sheet_heading

# By the signature of a header, its roles in the order of `_order`.
Remembered = Mapping[str, Sequence[str]]
# Where a workbook has several kinds, the first of these is read.
KINDS = ("games", "sheet", "players", "entrants", "")


@dataclass(frozen=True)
class Choice:
    """What a person has said of a file's tables."""

    # By name, or by number from 1; none for the usual ones.
    worksheets: Sequence[str] = ()
    # By the worksheet's number; under 0, that of the main one. A header of -1 is to be found.
    layouts: Mapping[int, Layout] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Worksheet:
    number: int
    table: Table
    layout: Layout
    # One of KINDS.
    kind: str
    # "remembered" or "chosen", if the columns were not guessed.
    source: str = ""

    @cached_property
    def header(self) -> Row:
        line = self.layout.header
        return next((row for row in self.table.rows if row.line == line), Row(line, ()))

    @cached_property
    def body(self) -> list[Row]:
        header = self.header
        return [r for r in self.table.rows if r.line > header.line and r.cells != header.cells]

    @cached_property
    def roles(self) -> list[str]:
        """One for every column, to offer for choosing."""
        roles = self.layout.roles
        if not self.kind and not self.source:
            roles = by_content(self.table, self.layout.header)
        width = max(len(row.cells) for row in (self.header, *self.body[:100]))
        return [*roles, *[""] * width][:width]

    def is_like(self, other: "Worksheet") -> bool:
        if self.kind == "sheet" or not self.header.cells:
            return self is other or self.kind == other.kind == "sheet"
        return _signature(self.header) == _signature(other.header)


class Worksheets:
    """`every` one that the file has, and those to `read`, of which `main` is one."""

    def __init__(
        self, tables: Sequence[Table], choice: Choice, remembered: Remembered, entrants: bool
    ) -> None:
        self._entrants = entrants
        self.every = [self._recognized(n, table, remembered) for n, table in enumerate(tables, 1)]
        # Her choices, as the club will remember them.
        self.to_remember: dict[str, list[str]] = {}
        wanted = {each.number for name in choice.worksheets for each in self._named(name)}
        among = [each for each in self.every if each.number in wanted]
        main = min(among or self.every, key=lambda each: _rank(each, bool(wanted))).number
        for number, layout in choice.layouts.items():
            if 0 <= number <= len(self.every):
                self._choose(self.every[(number or main) - 1], layout)
        self.main = self.every[main - 1]
        usual = [
            each
            for each in self.every
            if each.kind == self.main.kind and (each.kind or each.is_like(self.main))
        ]
        self.read = [self.every[each.number - 1] for each in among] or usual
        self.as_usual = self.read == usual and _rank(self.main)[0] == min(map(_rank, self.every))[0]

    @cached_property
    def different(self) -> list[Worksheet]:
        """Of those to read, the first with each header."""
        read = self.read
        return [each for at, each in enumerate(read) if not any(map(each.is_like, read[:at]))]

    def _named(self, name: str) -> list[Worksheet]:
        by_number = {f"{mark}{each.number}": each for each in self.every for mark in ("", "#")}
        by_name = {loose(each.table.name): each for each in self.every}
        # The page sends “#2”, which must not be taken for a worksheet's name.
        first, second = (by_number, by_name) if name.startswith("#") else (by_name, by_number)
        if found := first.get(loose(name)) or second.get(loose(name)):
            return [found]
        if name == "all":
            return [each for each in self.every if each.kind] or self.every
        names = ", ".join(each.table.name or str(each.number) for each in self.every)
        message = _("The file has no worksheet “%(name)s”. It has: %(names)s.")
        raise BadInput(message % {"name": shown(name), "names": names})

    def _recognized(self, number: int, table: Table, remembered: Remembered) -> Worksheet:
        for row in table.rows[:HEADER_WITHIN] if remembered else ():
            if roles := remembered.get(self._key(row)):
                return self._with(number, table, _recalled(row, roles), "remembered")
        found = self._with(number, table, guess(table, entrants=self._entrants))
        heading = None if found.kind == "games" or self._entrants else sheet_heading(table)
        # A sheet may say “Jugadores” above its heading; a list has no other heading.
        if heading is not None and not (found.kind and heading <= found.layout.header):
            return Worksheet(number, table, Layout(likely_header(table), ()), "sheet")
        return found if found.kind else replace(found, layout=Layout(likely_header(table), ()))

    def _with(self, number: int, table: Table, layout: Layout, source: str = "") -> Worksheet:
        return Worksheet(number, table, layout, layout.kind(entrants=self._entrants), source)

    def _choose(self, sheet: Worksheet, layout: Layout) -> None:
        """The choice holds for every worksheet with that header."""
        header = sheet.layout.header if layout.header < 0 else layout.header
        layout = Layout(header, _trimmed(layout.roles))
        as_it_was = layout == Layout(sheet.layout.header, _trimmed(sheet.layout.roles))
        if as_it_was or (sheet.kind and not layout.roles):
            return
        chosen = self._with(sheet.number, sheet.table, layout, "chosen")
        self.every[sheet.number - 1] = chosen
        if not chosen.header.cells:
            return
        key, order = self._key(chosen.header), _order(chosen.header, len(layout.roles))
        self.to_remember[key] = [layout.roles[at] if at < len(layout.roles) else "" for at in order]
        for at, each in enumerate(self.every):
            for row in each.table.rows[:HEADER_WITHIN] if each.source != "chosen" else ():
                if self._key(row) == key:
                    recalled = _recalled(row, self.to_remember[key])
                    self.every[at] = self._with(each.number, each.table, recalled, "chosen")
                    break

    def _key(self, header: Row) -> str:
        return digest(self._entrants, _signature(header))


def _rank(sheet: Worksheet, wanted: bool = False) -> tuple[int, int]:
    """Among those asked for, one that is not recognized is the one whose columns are meant."""
    if sheet.kind:
        return KINDS.index(sheet.kind), 0
    return -1 if wanted else len(KINDS), -len(sheet.table.rows)


def _trimmed(roles: Sequence[str]) -> tuple[str, ...]:
    return tuple(roles[: max((at + 1 for at, role in enumerate(roles) if role), default=0)])


def _order(header: Row, width: int = 0) -> list[int]:
    """Headings that all differ are known again in any order."""
    headings = list(map(loose, header.cells))
    columns = list(range(len(headings)))
    if len(set(headings) - {""}) == len(headings):
        columns.sort(key=lambda at: headings[at])
    return [*columns, *range(len(headings), width)]


def _signature(header: Row) -> list[str]:
    return [loose(header.cells[at]) for at in _order(header)]


def _recalled(header: Row, roles: Sequence[str]) -> Layout:
    placed = sorted(zip(_order(header, len(roles)), roles, strict=False))
    return Layout(header.line, tuple(role for _at, role in placed))
