import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from scoring.sheets import text, workbook
from scoring.sheets.cells import read_tables
from scoring.sheets.table import Row
from scoring.sheets.text import Unreadable, read_bytes

TEXT = "Raúl,Muñoz\n35,\n\n,12\n"
ROWS = (Row(1, ("Raúl", "Muñoz")), Row(2, ("35",)), Row(4, ("", "12")))


def rows_of(data):
    [table] = read_tables(data)
    return table.rows


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"],
)
def test_any_usual_encoding(encoding):
    assert rows_of(TEXT.encode(encoding)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_may_first_appear_far_down_a_long_file(encoding):
    assert text.decode(("Ana,Luis\n" * 50_000 + TEXT).encode(encoding)).endswith(TEXT)


@pytest.mark.parametrize("separator", [";", "\t", "|", " , "])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_and_line_ending(separator, ending):
    assert rows_of(TEXT.replace(",", separator).replace("\n", ending).encode()) == ROWS


def test_a_million_empty_rows_under_the_table_are_no_rows():
    assert rows_of((TEXT + ",\n" * 1_000_000).encode()) == ROWS


def test_commas_in_a_title_or_a_number_are_not_the_separator():
    rows = rows_of(b"Club, mesa 3, ronda 2\nA;B\n35,0;\n;12,0\n")
    assert [row.cells for row in rows[1:]] == [("A", "B"), ("35,0",), ("", "12,0")]


def test_lines_are_those_of_the_file_after_excels_hint_and_a_cell_of_two_lines():
    rows = rows_of(b'sep=;\n"Ana\ny Luis";"P\xc3\xa9rez, ""Cheo"""\n35')
    assert rows == (Row(2, ("Ana y Luis", 'Pérez, "Cheo"')), Row(4, ("35",)))


def test_workbook_gives_its_visible_sheets_as_text():
    book = Workbook()
    book.active["B3"], book.active["C3"] = 35.0, datetime.fromisoformat("2026-11-03")
    book.active["A4"] = "=20+15"
    book.create_sheet("Empty")
    hidden = book.create_sheet("Hidden")
    hidden["A1"], hidden.sheet_state = "x", "hidden"
    assert rows_of(saved(book)) == (Row(3, ("", "35", "2026-11-03")), Row(4, ("=20+15",)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" ,\n,\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x03", "Save it as CSV or XLSX"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'A,B\n35,\n"12,\n40,\n', "Line 3 has a quotation mark"),
        (b"A,B\n" + b"1," * 201, "Line 2 has too many columns"),
        (b"\r" * 400_000 + b"A,B", "too many rows"),
        (b"A," * 4_000_000, "holds too much"),
        (b"A,B\n" + b"x" * 2_001, "Line 2 has a cell that is too long"),
        (b"1,2\n" * 150_001, "too many rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_tables(data)


def test_file_past_the_size_limit_is_not_read_to_its_end():
    file = io.BytesIO(bytes(text.MAX_BYTES + 100))
    with pytest.raises(Unreadable, match="at most 20 MB"):
        read_bytes(file)
    assert file.read()


@pytest.mark.slow
def test_workbook_that_unpacks_too_large_is_refused():
    file = io.BytesIO(saved(Workbook()))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/photo.bmp", bytes(workbook.MAX_UNPACKED_BYTES))
    with pytest.raises(Unreadable, match="holds too much"):
        read_tables(file.getvalue())


@pytest.mark.slow
def test_workbook_that_spans_millions_of_empty_cells_is_refused():
    book = Workbook()
    for row in range(1, 400):
        book.active.cell(row, 1, "Ana")
        book.active.cell(row, 16_384).number_format = "0"
    with pytest.raises(Unreadable, match="holds too much"):
        read_tables(saved(book))
