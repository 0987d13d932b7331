"""Leaving a worksheet's empty rows out of its XML.

Formatting a sheet to its end writes a million of them, and openpyxl spends a kilobyte and many
microseconds on each. Only rows that state their number go, so the rest keep their lines.
"""

import re
from collections.abc import Iterator
from typing import IO

CHUNK = 1 << 18
ROW = re.compile(rb"<(?:\w{1,30}:)?row (?:[^<>]{0,500} )?r=")
END = re.compile(rb"</(?:\w{1,30}:)?sheetData")
# The start of a value, a formula or an inline text, with any prefix.
CONTENT = re.compile(rb"[<:](?:v|f|is)\b")


def without_empty_rows(sheet: IO[bytes]) -> Iterator[bytes]:
    """The XML in pieces. What cannot be told to be a whole, empty row stays."""
    rest = b""
    while chunk := sheet.read(CHUNK):
        xml = rest + chunk
        first = _next_row(xml, 0, len(xml))
        # The last row may go on in the next chunk.
        last = _last_row(xml, first, len(xml))
        yield xml[:first]
        yield from _filled_rows(xml, first, last)
        rest = xml[last:]
        if len(rest) > CHUNK:
            yield rest
            rest = b""
    end = END.search(rest)
    last = end.start() if end else 0
    yield from _filled_rows(rest, 0, last)
    yield rest[last:]


def _filled_rows(xml: bytes, start: int, end: int) -> Iterator[bytes]:
    # Single letters are found many times faster than a pattern.
    if all(xml.find(letter, start, end) < 0 for letter in (b"v", b"f", b"i")):
        return
    while content := CONTENT.search(xml, start, end):
        row = _last_row(xml, start, content.start())
        start = _next_row(xml, content.end(), end)
        yield xml[row:start]


def _next_row(xml: bytes, start: int, end: int) -> int:
    row = ROW.search(xml, start, end)
    return row.start() if row else end


def _last_row(xml: bytes, start: int, end: int) -> int:
    """Where one of the last two rows before `end` begins; in doubt, `start`.

    The very last may be cut off before its number.
    """
    for _attempt in range(2):
        word = xml.rfind(b"row ", start, end)
        end = xml.rfind(b"<", start, max(word, start))
        if end < 0:
            break
        if ROW.match(xml, end):
            return end
    return start
