import io
import re
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.worksheet._reader import WorkSheetParser

from scoring.sheets import empty_rows, workbook
from scoring.sheets.cells import read_tables
from scoring.sheets.table import Row
from scoring.sheets.text import Unreadable

LAST_ROW = 1_048_576
NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
EMPTY = {
    "a height": '<row r="{0}" s="0" customFormat="1" ht="20" customHeight="1"/>',
    "two tags": '<row ht="20" r="{0}" outlineLevel="0"></row>',
    "borders": '<row r="{0}">' + "".join(f'<c r="{c}{{0}}" s="0"/>' for c in "ABCDEF") + "</row>",
    "open cells": '\n <row r="{0}">\n  <c r="A{0}" s="0" t="n"></c>\n </row>',
}
TEXT = '<row r="{0}"><c r="A{0}" t="inlineStr"><is><t>a row of {0}</t></is></c></row>'
FILLED = [
    TEXT,
    '<row r="{0}" ht="20"><c r="A{0}" s="0"/><c r="B{0}"><v>200</v></c></row>',
    '<row r="{0}"><c r="A{0}"><f>20+15</f></c></row>',
    '<row\nr="{0}"><c><v>7</v></c></row>',
]


def book_of(rows, prefix=""):
    """A workbook whose sheet has the XML of these rows."""
    Workbook().save(blank := io.BytesIO())
    xml = f'<worksheet xmlns="{NAMESPACE}"><sheetData>{"".join(rows)}</sheetData></worksheet>'
    if prefix:
        xml = re.sub("(</?)", rf"\1{prefix}:", xml).replace("xmlns", f"xmlns:{prefix}")
    file = io.BytesIO()
    with (
        zipfile.ZipFile(blank) as parts,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in parts.namelist():
            book.writestr(name, xml if name.endswith("sheet1.xml") else parts.read(name))
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("format", ["a height", "borders"])
def test_ten_rows_above_a_million_formatted_ones_cost_ten_rows(format, monkeypatch):
    data = book_of((TEXT if n <= 10 else EMPTY[format]).format(n) for n in range(1, LAST_ROW + 1))
    parsed, parse = [], WorkSheetParser.parse_row
    monkeypatch.setattr(WorkSheetParser, "parse_row", lambda *a: parsed.append(1) or parse(*a))
    monkeypatch.setattr(workbook, "MAX_CELLS", 1000)
    tracemalloc.start()
    try:
        [table] = read_tables(data)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [row.line for row in table.rows] == list(range(1, 11))
    assert len(parsed) < 30
    assert peak < 10_000_000


def test_a_row_after_the_gap_is_read_with_its_line():
    lines = [1, 30_000, 60_000]
    rows = ((TEXT if n in lines else EMPTY["borders"]).format(n) for n in range(1, 60_001))
    [table] = read_tables(book_of(rows))
    assert table.rows == tuple(Row(line, (f"a row of {line}",)) for line in lines)


def test_rows_that_state_no_number_keep_their_lines():
    [table] = read_tables(book_of(["<row/>", '<row ht="9"/>', "<row><c><v>7</v></c></row>"]))
    assert table.rows == (Row(3, ("7",)),)


@given(
    rows=st.lists(st.sampled_from([*EMPTY.values(), *FILLED]), max_size=25),
    prefix=st.sampled_from(["", "x"]),
    chunk=st.integers(1, 600),
)
def test_the_same_is_read_wherever_the_chunks_end(rows, prefix, chunk):
    data = book_of((row.format(number) for number, row in enumerate(rows, 1)), prefix)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(empty_rows, "CHUNK", chunk)
        read = workbook.read_workbook(data)
        patch.setattr(workbook, "without_empty_rows", lambda sheet: [sheet.read()])
        assert read == workbook.read_workbook(data)
    assert len(read[0].rows) == sum(row in FILLED for row in rows)


def test_even_empty_rows_have_a_limit(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_SCANNED_BYTES", 100_000)
    with pytest.raises(Unreadable, match="holds too much"):
        read_tables(book_of(map(EMPTY["borders"].format, range(1, 2000))))
