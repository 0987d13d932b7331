"""Tables from XLSX."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from scoring.names import tidy
from scoring.sheets.empty_rows import without_empty_rows
from scoring.sheets.table import MAX_CELLS, MAX_ROWS, Table, table_of, too_large, too_many_rows
from scoring.sheets.text import CONTROL, MEGABYTE, Unreadable, control_character

MAX_UNPACKED_BYTES = 100 * MEGABYTE
# With the empty rows, which are only passed over.
MAX_SCANNED_BYTES = 1000 * MEGABYTE
# How a workbook holds the control characters that XML cannot.
ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[Table]:
    try:
        data = _slimmed(data)
        with warnings.catch_warnings():
            # Of styles and extensions that openpyxl drops, none of which holds a value.
            warnings.simplefilter("ignore")
            return _Workbook().read(data)
    except Unreadable:
        raise
    except Exception as error:
        # A damaged workbook makes openpyxl raise nearly anything.
        message = _("This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.")
        raise Unreadable(message) from error


def _slimmed(data: bytes) -> bytes:
    """The same workbook without its empty rows, if it is within the limits."""
    file, size, rows = io.BytesIO(), 0, 0
    with (
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as slim,
    ):
        if sum(part.file_size for part in archive.infolist()) > MAX_SCANNED_BYTES:
            raise too_large()
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as part, slim.open(name, "w") as copy:
                is_sheet = name.startswith("xl/worksheets/")
                whole = iter(partial(part.read, MEGABYTE), b"")
                for piece in without_empty_rows(part) if is_sheet else whole:
                    if (size := size + len(piece)) > MAX_UNPACKED_BYTES:
                        raise too_large()
                    # Counted in the XML, since openpyxl would take many seconds to get that far.
                    if (rows := rows + piece.count(b"</c></row>")) > MAX_ROWS:
                        raise too_many_rows(MAX_ROWS)
                    copy.write(piece)
    return file.getvalue()


class _Workbook:
    def __init__(self) -> None:
        self.cells_seen = 0

    def read(self, data: bytes) -> list[Table]:
        # Imported here because it is slow to load, and most runs never need it.
        from openpyxl import load_workbook

        options = {"read_only": True, "keep_links": False}
        with (
            closing(load_workbook(io.BytesIO(data), data_only=True, **options)) as values,
            closing(load_workbook(io.BytesIO(data), data_only=False, **options)) as formulas,
        ):
            return [
                table_of(tidy(sheet.title), self._lines(sheet, formulas[sheet.title]))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]

    def _lines(self, values: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
        # Some programs state a wrong size, which would cut the table short.
        values.reset_dimensions()
        formulas.reset_dimensions()
        for line, (cells, typed) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
            self.cells_seen += len(cells) + 1
            if self.cells_seen > MAX_CELLS:
                raise too_large()
            if cells:
                yield line, [_unescaped(line, text) for text in map(_cell_text, cells, typed)]


def _cell_text(cell: Any, typed: object) -> str:
    """A formula that was never calculated stays a formula, so that it cannot pass as empty."""
    value = typed if cell.value is None and cell.data_type != "str" else cell.value
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _unescaped(line: int, text: str) -> str:
    if "_x00" in text:
        text = ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
        if found := CONTROL.search(text):
            raise control_character(line, text[: found.end()])
    return text
