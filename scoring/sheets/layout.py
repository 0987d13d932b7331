"""Finds where the hands of a score sheet start, and what each column is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, zip_longest

from scoring.sheets import marks
from scoring.sheets.table import Row, too_many_rows

# Room for the longest game, with titles and subtotals.
MAX_SHEET_ROWS = 3_000


@dataclass(frozen=True)
class Layout:
    """Columns count from 0. `running` gives the column of running totals of a side's column."""

    heading: Row
    names: tuple[str, ...]
    sides: tuple[int, ...]
    running: dict[int, int]
    number: int | None
    notes: frozenset[int]
    body: tuple[Row, ...]

    @property
    def has_points(self) -> bool:
        return any(marks.read_points(row.cell(side)) for row in self.body for side in self.sides)


def find_layout(rows: Sequence[Row]) -> Layout | None:
    """None if these rows hold no score sheet."""
    if len(rows) > MAX_SHEET_ROWS:
        raise too_many_rows(MAX_SHEET_ROWS)
    rows = [row for row in rows if not _is_comment(row)]
    heading = _find_heading(rows)
    if heading is None:
        body = list(dropwhile(lambda row: any(map(marks.is_prose, row.cells)), rows))
        return _layout(Row(0, ()), body) if body else None
    below = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    return _layout(heading, below)


def _find_heading(rows: Sequence[Row]) -> Row | None:
    """Titles may fill several cells too: the heading is the last such row above the hands."""
    headings: list[Row] = []
    for row, following in zip_longest(rows, rows[1:]):
        if _is_heading(row):
            if not (headings and _leaves_gap(row, headings[-1])):
                headings.append(row)
        elif headings and _is_hand(row, headings[-1]):
            return headings[-1]
        elif not headings and following and _only_points(row) and _only_points(following):
            # Two hands and no heading yet: there is none. One such row may be a year or a date.
            return None
    return headings[0] if headings else None


def _leaves_gap(row: Row, heading: Row) -> bool:
    """A mistyped hand with a note has two words too, but nothing under the other side."""
    first = next(column for column, cell in enumerate(row.cells) if cell)
    pairs = list(zip(row.cells, heading.cells, strict=False))
    return any(title and not cell for cell, title in pairs[first:])


def _is_comment(row: Row) -> bool:
    """Or a ruled line, or a row of units."""
    if row.cells[0].startswith(("# ", "//")):
        return not _is_hand_heading(row.cells[0])
    cells = [marks.plain(cell) for cell in row.cells if cell]
    return all(marks.RULING.fullmatch(cell) or marks.UNIT.fullmatch(cell) for cell in cells)


def _is_hand_heading(cell: str) -> bool:
    return bool(cell and marks.HAND_HEADING.fullmatch(marks.plain(cell)))


def _is_heading(row: Row) -> bool:
    words = filter(marks.is_word, row.cells)
    names = [word for word in words if marks.is_prose(word) or not word[0].isdigit()]
    return len(names) >= 2 and not any(map(marks.read_points, row.cells))


def _only_points(row: Row) -> bool:
    return not any(map(marks.is_word, row.cells))


def _is_hand(row: Row, heading: Row) -> bool:
    """A title such as "Mesa, 3" has a number too, but after a word where points would be."""
    for column, cell in enumerate(row.cells):
        title = marks.plain(heading.cell(column))
        if marks.read_points(cell):
            return True
        is_aside = not title or _is_hand_heading(title) or marks.NOTE_HEADING.fullmatch(title)
        if marks.is_prose(cell) and not is_aside:
            return False
    return False


def _layout(heading: Row, body: Sequence[Row]) -> Layout | None:
    sides: list[int] = []
    totals: list[int] = []
    notes: set[int] = set()
    number = None
    width = max(len(row.cells) for row in (heading, *body))
    hands = [row for row in body if all(marks.without_total_label(c) is None for c in row.cells)]
    for column in range(width):
        title = marks.plain(heading.cell(column))
        cells = [row.cell(column) for row in hands if row.cell(column)]
        has_numbers = any(map(marks.read_points, cells))
        if _is_hand_heading(title):
            number = column
        elif marks.NOTE_HEADING.fullmatch(title):
            notes.add(column)
        elif marks.RUNNING_HEADING.search(title):
            totals.append(column)
        elif title or (not heading.cells and has_numbers):
            sides.append(column)
        elif has_numbers and sides:
            totals.append(column)
        elif has_numbers:
            number = column
    if len(sides) > 2 and number is None and _counts_hands(hands, sides[0]):
        number = sides.pop(0)
    if len(sides) > 2:
        notes |= {column for column in sides if _holds_notes(hands, column)}
        sides = [column for column in sides if column not in notes]
    if not sides and len(totals) >= 2:
        sides, totals = totals, []
    if len(sides) < 2:
        return None
    names = tuple(heading.cell(column) for column in sides)
    return Layout(
        heading=heading,
        names=names if len(set(names)) == len(names) else ("",) * len(names),
        sides=tuple(sides),
        running=_running(heading, sides, totals),
        number=number,
        notes=frozenset(notes),
        body=tuple(body),
    )


def _counts_hands(hands: Sequence[Row], column: int) -> bool:
    numbers = [read[0] for row in hands if (read := marks.read_points(row.cell(column)))]
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))


def _holds_notes(hands: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in hands]
    return any(map(marks.is_prose, cells)) and not any(map(marks.read_points, cells))


def _running(heading: Row, sides: list[int], totals: list[int]) -> dict[int, int]:
    """By the side's name in the heading; else in order; else each to the side on its left."""
    titles = {column: marks.plain(heading.cell(column)) for column in (*sides, *totals)}
    named = {
        side: total
        for side in sides
        for total in totals
        if marks.RUNNING_HEADING.sub("", titles[total]).strip(" .:()") == titles[side]
    }
    if len(set(named.values())) == len(sides):
        return named
    if len(totals) == len(sides):
        return dict(zip(sides, totals, strict=True))
    return {total - 1: total for total in totals if total - 1 in sides and not titles[total]}
