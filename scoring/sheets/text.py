"""The bytes of a file, and their text, whatever program saved it."""

import re
import unicodedata
from typing import BinaryIO

import chardet
from django.utils.translation import gettext as _

from scoring.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
CODE_PAGES = ("cp1252", "mac_roman", "cp850")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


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
    if CONTROL.search(text):
        raise _not_text()
    return unicodedata.normalize("NFC", text)


def _not_text() -> Unreadable:
    return Unreadable(_("This kind of file cannot be read. Save it as CSV or XLSX."))
