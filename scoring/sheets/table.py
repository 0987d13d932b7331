"""A table of cells as text, with the lines that they came from, and its limits."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.names import tidy
from scoring.sheets.text import Unreadable

MAX_ROWS = 150_000
MAX_COLUMNS = 200
MAX_CELL = 2_000
# Empty cells and rows count too: a workbook can span millions of them in a few bytes.
MAX_CELLS = 3_000_000
INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Row:
    """`line` is the number that an editor or a spreadsheet shows beside it."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """Holds no empty row, and no row ends in empty cells. `name` is that of the worksheet."""

    name: str
    rows: tuple[Row, ...]


def too_many_rows(most: int) -> Unreadable:
    return Unreadable(_("The file has too many rows: at most %(most)s.") % {"most": most})


def table_of(name: str, lines: Iterable[tuple[int, list[str]]]) -> Table:
    rows: list[Row] = []
    for line, raw in lines:
        while raw and not raw[-1].strip():
            raw.pop()
        if len(raw) > MAX_COLUMNS:
            message = _("Line %(line)s has too many columns: at most %(most)s.")
            raise Unreadable(message % {"line": line, "most": MAX_COLUMNS})
        if any(len(cell) > MAX_CELL for cell in raw):
            message = _("Line %(line)s has a cell that is too long: at most %(most)s letters.")
            raise Unreadable(message % {"line": line, "most": MAX_CELL})
        cells = tuple(cell and tidy(INVISIBLE.sub("", cell)) for cell in raw)
        if any(cells):
            rows.append(Row(line, cells))
        if len(rows) > MAX_ROWS:
            raise too_many_rows(MAX_ROWS)
    return Table(name, tuple(rows))


def too_large() -> Unreadable:
    return Unreadable(_("The file holds too much. Copy just the table into a new one."))
