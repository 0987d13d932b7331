"""Names and other short texts, as people type them."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from scoring.errors import BadInput

MAX_NAME = 120
MAX_NOTE = 500
# Folding can lengthen a name: "ß" becomes "ss".
MAX_KEY = 255
MAX_LICENCE = 40
# A key holds Ñ as two characters, so that it sorts between N and O.
TILDE = "\u0303"
ENYE = "n" + TILDE


def tidy(text: str) -> str:
    """One space between words, and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs")).strip()


def fold(name: str) -> str:
    """The key by which a name is found, whatever its accents and case. Ñ is not N."""
    return ENYE.join(map(_unaccented, _letters(name).split(ENYE)))[:MAX_KEY]


def loose(text: str) -> str:
    """As `fold`, but Ñ is N: for searching, and for words that name no person."""
    return _unaccented(_letters(text))[:MAX_KEY]


def fold_licence(licence: str) -> str:
    """The key by which a licence is found, whatever its case and spaces."""
    return fold(licence).replace(" ", "")


def _letters(text: str) -> str:
    return unicodedata.normalize("NFKD", tidy(text).replace("’", "'")).casefold()


def _unaccented(letters: str) -> str:
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def clean_text(text: str, field: str, limit: int = MAX_NOTE) -> str:
    if len(text) > 10 * limit or len(text := tidy(text)) > limit:
        raise BadInput(_("This is too long: at most %(limit)d letters.") % {"limit": limit}, field)
    return text


def clean_name(name: str, field: str = "name") -> str:
    name = clean_text(name, field, MAX_NAME)
    if not fold(name).strip():
        raise BadInput(_("A name is needed."), field)
    return name


def joined_names(names: Iterable[str]) -> str:
    return " / ".join(names)
