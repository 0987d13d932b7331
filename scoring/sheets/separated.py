"""A table from CSV or pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from scoring.sheets.table import MAX_CELLS, MAX_ROWS, Table, table_of, too_large, too_many_rows
from scoring.sheets.text import Unreadable

# In order of preference: a comma may as well be a decimal mark or part of a name.
SEPARATORS = "\t;|,"
FILLED_LINE = re.compile(r"(\w)[^\n]*")
# What our own CSV files put before text that a spreadsheet would take for a formula.
GUARD = re.compile(r"^'(?='*[=+\-@])")


def read_text(text: str) -> Table:
    """Cells between tabs, semicolons, bars or commas."""
    # A spreadsheet may write a million empty rows under the table.
    end = text.find("\n", len(text.rstrip(SEPARATORS + " \n")))
    text = text if end < 0 else text[: end + 1]
    if text.count("\n") > 2 * MAX_ROWS or len(FILLED_LINE.findall(text)) > MAX_ROWS + 1:
        raise too_many_rows(MAX_ROWS)
    if stated := re.match(r'"?sep=([^"\n])"?[\t;,]*\n', text, re.IGNORECASE):
        return table_of("", _split(text, stated[1], skip=1))
    separator = max(SEPARATORS, key=lambda candidate: _regular_rows(text, candidate))
    if text.count(separator) > MAX_CELLS:
        raise too_large()
    return table_of("", _split(text, separator))


def _regular_rows(text: str, separator: str) -> int:
    """How many of the first rows this separator splits, counting twice those that split alike."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:50_000]), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            widths[len(cells)] += len(cells) > 1
    return widths.total() + max(widths.values(), default=0)


def _split(text: str, separator: str, skip: int = 0) -> Iterator[tuple[int, list[str]]]:
    # The reader lets an unclosed quotation mark swallow the rest. A last line shows if it did.
    end = "\x01"
    lines = islice(io.StringIO(f"{text}\n{end}"), skip, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = skip + 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                break
            if cells:
                yield line, [GUARD.sub("", cell) if cell[:1] == "'" else cell for cell in cells]
            line = skip + reader.line_num + 1
    message = _("Line %(line)s has a quotation mark that is never closed, or a huge cell.")
    raise Unreadable(message % {"line": line})
