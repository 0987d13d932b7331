"""What people write in one cell of a score sheet, in Spanish or English."""

import re
import unicodedata
from functools import lru_cache

from scoring.names import loose

NOTHING = re.compile(r"[-‐‑‒–—―−_/.·x ]*")
# A ruled line, or the fence around pasted text.
RULING = re.compile(r"[-=_]{3,}|:-+:?|-+:|```\w*")
UNIT = re.compile(r"\(?(?:pts?|puntos|points|tantos)\.?\)?")
SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0?[0-4]")
# Two decimals at most: 1.000 may be a thousand.
NUMBER = r"[0-9]{1,6}(?:[.,]0{1,2})?"
POINTS = re.compile(rf"['=+]? ?({NUMBER}(?: ?\+ ?{NUMBER}){{0,30}}) ?(?:pts?|puntos?|points?)?\.?")
# The hand's points and then the running total, as in "20-55" or "20 (55)".
WITH_TOTAL = re.compile(r"([0-9]{1,6}) ?[-–/=(] ?([0-9]{1,6})\)?")
TOTAL = re.compile(
    r"(?:(?:sub|gran |grand |puntos )?total(?:es|s)?(?: general| final)?|suma?s?|"
    r"(?:resultado|marcador|result)(?: final)?|final(?: score)?)\b[ :=.]*"
)
VOID = re.compile(r"(?:data |tranque )?(?:nula|nulo|empate|empatad[ao])|(?:void|tie)(?: hand)?")

HAND_HEADING = re.compile(
    r"(?:(?:#|n\.?[o°]?|nro|num|numero)\.? ?(?:de )?)?"
    r"(?:(?:data|mano|hand|ronda|round|jugada|deal)s?[ _]?(?:#|no\.?|number)?)?|id|index"
)
HAND_LABEL = re.compile(r"(?:data|mano|hand|ronda|round)? ?#?[0-9]+\.?(?: ?[a-z]{1,4}){0,2}")
RUNNING_HEADING = re.compile(r"\b(?:(?:sub)?total(?:es)?|acum\w*|suma?|running|cumulative)\b")
NOTE_HEADING = re.compile(
    r"notas?|notes?|obs\.?|observacion(?:es)?|comentarios?|comments?|remarks?|detalles?|"
    r"salidor|salida|sale|opener|ganador(?:es)?|gano|winner|tipo|final|ending|"
    r"fecha|date|hora|time|mesa|table|firma|diferencia|difference|bonus|premio"
)


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    return loose(unicodedata.normalize("NFKC", cell[:200]))


def is_nothing(cell: str) -> bool:
    return bool(NOTHING.fullmatch(plain(cell)) or VOID.fullmatch(plain(cell)))


def read_points(cell: str) -> tuple[int, int | None] | None:
    """The points, and the running total if it is beside them. None if this is no number."""
    text = plain(cell)
    if match := POINTS.fullmatch(text):
        return sum(int(re.split("[.,]", term)[0]) for term in match[1].split("+")), None
    if SCIENTIFIC.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number), None
    if match := WITH_TOTAL.fullmatch(text):
        return int(match[1]), int(match[2])
    return None


def is_word(cell: str) -> bool:
    return not is_nothing(cell) and read_points(cell) is None


def is_prose(cell: str) -> bool:
    """Words that cannot be a mistyped number."""
    return is_word(cell) and sum(map(str.isalpha, cell)) > max(2, sum(map(str.isdigit, cell)))


def without_total_label(cell: str) -> str | None:
    """What follows a label such as "Total:", if the cell is that label alone or with a number."""
    text = plain(cell)
    if (label := TOTAL.match(text)) and not is_word(rest := text[label.end() :]):
        return rest
    return None
