"""The bytes of a file, and their text, whatever program saved it."""

import re
import unicodedata
from typing import BinaryIO

import chardet
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.names import tidy

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
CODE_PAGES = ("cp1252", "mac_roman", "cp850")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
STRAY_CONTROLS = 20


class Unreadable(BadInput):
    """The file as a whole cannot be used."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "file")


def read_bytes(file: BinaryIO) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        message = _("The file is too large: at most %(size)s MB.")
        raise Unreadable(message % {"size": MAX_BYTES // MEGABYTE})
    return data


def decode(data: bytes) -> str:
    """The text, with every line ending as a line feed."""
    # The whole file, since its first accent may be on its last line.
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=UNICODE + CODE_PAGES)
    if found["encoding"] is None:
        raise _not_text()
    try:
        text = data.decode(found["encoding"])
    except UnicodeError:
        raise _not_text() from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    if found_at := CONTROL.search(text):
        # A picture or an old workbook is full of them.
        if len(CONTROL.findall(text, 0, 2000)) > STRAY_CONTROLS or "\n" not in text:
            raise _not_text()
        start = text.rfind("\n", 0, found_at.start()) + 1
        raise control_character(text.count("\n", 0, start) + 1, text[start : found_at.end()])
    return unicodedata.normalize("NFC", text)


def control_character(line: int, text: str) -> Unreadable:
    """`text` ends with it."""
    message = _(
        "Line %(line)s has an invisible control character (%(code)s) after “%(text)s”. "
        "Type that cell again."
    )
    values = {"line": line, "code": f"U+{ord(text[-1]):04X}", "text": tidy(text[-25:-1])}
    return Unreadable(message % values)


def _not_text() -> Unreadable:
    return Unreadable(_("This kind of file cannot be read. Save it as CSV or XLSX."))
