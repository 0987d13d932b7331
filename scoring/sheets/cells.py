"""The tables in a file, whatever its kind."""

from django.utils.translation import gettext as _

from scoring.sheets.separated import read_text
from scoring.sheets.table import Table
from scoring.sheets.text import Unreadable, decode
from scoring.sheets.workbook import is_workbook, read_workbook


def read_tables(data: bytes) -> list[Table]:
    """One for each visible worksheet that is not empty. The content tells the kind of file."""
    tables = read_workbook(data) if is_workbook(data) else [read_text(decode(data))]
    tables = [table for table in tables if table.rows]
    if not tables:
        raise Unreadable(_("The file is empty."))
    return tables
