"""One column, by its heading and its first cells; and those that say when."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.dates import date_among, is_date, readings
from tournaments.importing.headings import COMMON, DATE, OF_A_SCORE, stem, tokens
from tournaments.importing.hours import is_hour, read_hour

FIGURE = re.compile(r"[\d.,]+(?:e\+?\d+| ?(?:pts?|ptos|puntos|points)\.?)?", re.I)
# A spreadsheet's numbers for the days of this century so far, and some to come.
SERIAL = re.compile(r"(?:3[6-9]|4[0-9])[0-9]{3}(?:[.,][0-9]+)?")


@dataclass(frozen=True)
class Column:
    at: int
    words: tuple[str, ...]
    # The first few that are filled.
    cells: tuple[str, ...]
    # Its heading is that of the column before it, as with merged cells.
    spanned: bool = False

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells) > len(self.cells)

    @cached_property
    def holds_numbers(self) -> bool:
        return self.mostly(FIGURE.fullmatch)

    @cached_property
    def holds_dates(self) -> bool:
        return self.mostly(readings if self.says(DATE | headings.STAMP) else is_date)

    @property
    def may_hold_dates(self) -> bool:
        """Also as bare numbers, or with no year."""
        numbered = self.says(headings.NOT_A_NAME | headings.LICENCE)
        unsure = self.mostly(date_among) or (self.mostly(SERIAL.fullmatch) and not numbered)
        return self.holds_dates or unsure

    @cached_property
    def labels(self) -> frozenset[str]:
        """What its heading may call a side: a colour, say."""
        own = (word for word in self.words if word not in COMMON and not word.isdigit())
        return frozenset(map(stem, own))


def columns_of(header: Row, below: Sequence[Row]) -> list[Column]:
    width = max(len(row.cells) for row in (header, *below))
    return [
        Column(at, tuple(tokens(header.cell(at))), tuple(c for r in below if (c := r.cell(at))))
        for at in range(width)
    ]


def when_roles(columns: Sequence[Column]) -> dict[int, str]:
    """A column of dates is the date, whatever its heading. One headed so comes before a stamp."""
    dated = [column for column in columns if column.holds_dates]
    dated.sort(key=lambda column: (column.says(headings.STAMP), not column.says(DATE)))
    date = (dated or [column for column in columns if column.says(DATE)])[:1]
    rest = [c for c in columns if c not in date and not c.says(headings.DURATION | OF_A_SCORE)]
    hour = [c for c in rest if c.says(headings.HOUR) and (c.mostly(read_hour) or c.holds_dates)]
    hour = hour or [column for column in rest if column.mostly(is_hour)]
    return {column.at: "date" for column in date} | {column.at: "hour" for column in hour[:1]}
