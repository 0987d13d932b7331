"""A file's rows as games, players or entrants, with the fault of each that is none."""

import re
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.errors import BadInput
from scoring.sheets.table import Row, Table
from tournaments.importing.game_rows import GameRows
from tournaments.importing.games import Cells, Pending
from tournaments.importing.layout_faults import layout_fault
from tournaments.importing.people_rows import PeopleRows
from tournaments.importing.rows import Found, Options
from tournaments.importing.worksheets import Worksheet, Worksheets
from tournaments.queries.right_of_way import giving_way

__all__ = ["Options", "Reading"]

ROWS_SAMPLED = 200
TOTAL = re.compile(r"(total|totales|totals|suma)[: ]*", re.I)


class Reading(Found):
    """`progress` is told how many rows have been read, and of how many."""

    def __init__(
        self, tables: list[Table], options: Options, progress: Callable[[int, int], None]
    ) -> None:
        super().__init__(options)
        self._progress = progress
        entrants = bool(options.entrants)
        self.worksheets = Worksheets(tables, options.choice, options.remembered, entrants)
        read = self.worksheets.read
        self.kinds = {sheet.kind for sheet in read}
        self.unread = [sheet for sheet in self.worksheets.every if sheet not in read]
        for sheet in self.unread:
            self.remarks.append((sheet.table.name, _("This worksheet is not read.")))
        for sheet in read:
            name = sheet.table.name if len(read) > 1 else ""
            if sheet in self.worksheets.different:
                self._remark_on_columns(name, sheet)
            if fault := layout_fault(sheet, options.teams):
                self.faults.append((name, fault))
        if not self.faults:
            self._read(read)

    def _remark_on_columns(self, name: str, sheet: Worksheet) -> None:
        if sheet.source == "remembered":
            self.remarks.append((name, _("The columns are read as they were chosen last time.")))
        roles = dict(enumerate(sheet.layout.roles))
        filled = {at for row in sheet.body[:ROWS_SAMPLED] for at, c in enumerate(row.cells) if c}
        if sheet.kind != "sheet" and (unread := sorted(at for at in filled if not roles.get(at))):
            names = ", ".join(shown(sheet.header.cell(at)) or str(at + 1) for at in unread)
            self.remarks.append((name, _("Columns not read: %(names)s.") % {"names": names}))

    def _read(self, sheets: list[Worksheet]) -> None:
        prefixes = {each.number: f"{each.table.name}: " * (len(sheets) > 1) for each in sheets}
        games, people = GameRows(self, sheets, prefixes), PeopleRows(self)
        total, done, skipped = sum(len(sheet.body) for sheet in sheets), 0, 0
        for sheet in sheets:
            prefix, reader = prefixes[sheet.number], games if sheet.kind == "games" else people
            if sheet.kind == "sheet":
                games.add_score_sheets(sheet)
                self._progress(done := done + len(sheet.body), total)
                continue
            reader.begin(sheet)
            for where, row, cells in giving_way(_rows(prefix, sheet)):
                self._progress(done := done + 1, total)
                try:
                    if reader is games and games.turn_to_date(where, row):
                        skipped += 1
                    elif note := _note(row, cells, sheet.kind):
                        message = _("Skipped, as a note or a total: “%(text)s”.")
                        self.remarks.append((where, message % {"text": shown(note)}))
                        skipped += 1
                    else:
                        reader.add(where, row, cells)
                except BadInput as problem:
                    self.faults.append((where, problem.message))
                except Pending:
                    pass
        games.finish()
        if skipped == total and "sheet" not in self.kinds:
            self.faults.append(("", _("The file has a header, and no rows under it.")))


def _rows(prefix: str, sheet: Worksheet) -> Iterator[tuple[str, Row, Cells]]:
    line = _("Line %(line)d")
    columns = [(at, role) for at, role in enumerate(sheet.layout.roles) if role]
    for row in sheet.body:
        yield prefix + line % {"line": row.line}, row, {role: row.cell(at) for at, role in columns}


def _note(row: Row, cells: Cells, kind: str) -> str:
    filled = [cell for cell in row.cells if cell]
    is_note = len(filled) == 1 and (kind == "games" or filled[0].startswith("#"))
    # Several columns may hold players, of which `cells` has only the last.
    read = filled if "player" in cells or "licence" in cells else cells.values()
    # A list may be numbered further than it is filled.
    is_empty = not re.search(r"\w", "".join(read).replace(cells.get("number", ""), "", 1))
    return filled[0] if is_note or is_empty or TOTAL.fullmatch(filled[0]) else ""
