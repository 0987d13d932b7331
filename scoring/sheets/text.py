"""The bytes of a file, and their text, whatever program saved it."""

import codecs
import re
import unicodedata
from typing import BinaryIO

from django.utils.translation import gettext as _

from scoring.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE

# UTF-32 comes first, since its mark begins with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
CODE_PAGES = ("cp1252", "mac_roman", "cp850")
SPANISH = re.compile(r"[áéíóúñü¿¡ºª–—]|(?<![a-z])[ÁÉÍÓÚÑ]")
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
    try:
        text = data.decode(_encoding(data))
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


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:1000]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4:
            return encoding
    try:
        data.decode()
    except UnicodeError:
        # A sheet has too few words for a statistical detector; its names are most often Spanish.
        return max(CODE_PAGES, key=lambda page: _likeness(data, page))
    return "utf-8"


def _likeness(data: bytes, page: str) -> int:
    try:
        return len(SPANISH.findall(data.decode(page)))
    except UnicodeError:
        return -1
