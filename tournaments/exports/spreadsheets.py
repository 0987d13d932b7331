"""A table as CSV or XLSX, in which text stays text."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO, Any

FORMULA = re.compile(r"'*[=+\-@]")
# What XML cannot hold.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Grid:
    headings: Sequence[object]
    # Of text, numbers, dates and None.
    rows: Iterable[Sequence[Any]]


def write_csv(grid: Grid, file: IO[bytes], separator: str) -> None:
    """With semicolons goes the decimal comma.

    The mark at the start tells Excel that it is UTF-8.
    """

    def cell(value: object) -> object:
        if isinstance(value, float):
            return f"{value:.14g}".replace(".", "," if separator == ";" else ".")
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(str, grid.headings))
    writer.writerows(map(cell, row) for row in grid.rows)
    text.detach()


def write_xlsx(grid: Grid, file: IO[bytes]) -> None:
    # Imported here because it is slow to load, and most workers never need it.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column in range(1, len(grid.headings) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 18

    def cell(value: Any) -> Any:
        if value is None or isinstance(value, int | float | datetime.date):
            return value
        text = WriteOnlyCell(sheet, NOT_XML.sub("", str(value)))
        text.data_type = "s"
        return text

    sheet.append([cell(heading) for heading in grid.headings])
    for row in grid.rows:
        sheet.append([cell(value) for value in row])
    book.save(file)
