"""The import page, as a browser fills it in."""

import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook


class Upload:
    def __init__(self, client, url, content):
        self.client = client
        data = (
            {"pasted": content}
            if isinstance(content, str)
            else {"file": SimpleUploadedFile("f", content)}
        )
        self.page = client.post(url, data, follow=True)
        self.url = self.page.request["PATH_INFO"]

    def send(self, **data):
        shown = re.search(r'name="import" value="(\w+)"', self.page.text)
        sent = {"rules": "cuban", "import": shown[1] if shown else "", **data}
        self.page = self.client.post(self.url, sent)
        return self.page.status_code


def workbook(**sheets):
    """Each sheet is given as rows, or as CSV."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in (
            [line.split(",") for line in rows.split("\n")] if isinstance(rows, str) else rows
        ):
            sheet.append([int(c) if isinstance(c, str) and c.isdigit() else c or None for c in row])
    book.save(file := io.BytesIO())
    return file.getvalue()
