"""Dates as people write them.

Whether the day or the month comes first is settled for a whole file.
"""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from scoring.names import loose
from tournaments.importing.hours import Clock, clocks_in, of_fraction

MONTHS = {
    name: number
    for number, names in enumerate(
        [
            "enero january", "febrero february", "marzo march", "abril april", "mayo may",
            "junio june", "julio july", "agosto august", "septiembre setiembre september",
            "octubre october", "noviembre november", "diciembre december",
        ],
        1,
    )
    for full in names.split()
    for name in (full, full[:3], full[:4])
}  # fmt: skip
WEEKDAY = re.compile(
    r"^(lun|mie|jue|vie|sab|dom|mon|tue|wed|thu|fri|sat|sun|martes)[a-z]*|^mar\b(?=.*[a-z]{3})"
)
MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
# A date among other words, with or without its year.
AMONG_WORDS = re.compile(
    r"(?<![\w/.-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d\d?/\d\d?"
    rf"|(?:\d\d?(?:st|nd|rd|th|o)?(?: de | of |[-/ ])(?:{MONTH})\b\.?"
    rf"|(?:{MONTH})\.? \d\d?(?:st|nd|rd|th)?\b(?! de |[-/.]\d| (?:{MONTH})\b))"
    r"(?:(?: del? |,? )\d{4}|[-/](?:\d\d){1,2})?)(?![\w/])"
)
FILLERS = {"de", "del", "of", "st", "nd", "rd", "th", "t", "o", "a", "la", "las", "at"}
EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)
# A date by each order in which it can be read; one with no doubt has both.
Readings = dict[str, datetime.date]
ORDERS = ("dmy", "mdy")


class Stamp(NamedTuple):
    """A date as it is written, before any change of zone; and its hour."""

    days: Readings
    clock: Clock | None = None


def readings(text: str) -> Readings:
    return read_stamp(text).days


def read_stamp(text: str) -> Stamp:
    text = loose(text).strip("' ")
    if serial := re.fullmatch(r"([2-7][0-9]{4})(?:[.,]([0-9]+))?", text):
        day = EXCEL_DAY_ZERO + datetime.timedelta(days=int(serial[1]))
        return Stamp(dict.fromkeys(ORDERS, day), of_fraction(serial[2]) if serial[2] else None)
    # Seconds since 1970, or their thousandths.
    if re.fullmatch(r"[12][0-9]{9}(?:\.?[0-9]{3}|\.0)?", text):
        at = datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC)
        return Stamp(dict.fromkeys(ORDERS, at.date()), Clock(at.time(), datetime.UTC))
    text = re.sub(r"^([0-9]{8})[t _-]?([0-9]{2})([0-9]{2})([0-9]{2})", r"\1 \2:\3:\4", text)
    for clock, rest in clocks_in(text):
        if days := _days(rest):
            return Stamp(days, clock)
    return Stamp(_days(text))


def is_date(text: str) -> bool:
    """Whatever its heading: a bare number may as well be a licence or a telephone."""
    return not re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) and bool(readings(text))


def date_among(words: str) -> str:
    """The date in a title such as “Jornada 3, viernes 23 de octubre”. It may lack its year."""
    if is_date(words):
        return words
    return found[0] if (found := AMONG_WORDS.search(loose(words))) else ""


def with_year(text: str, near: datetime.date) -> Readings:
    """A day and a month, in the year that brings them closest to `near`."""
    years = [_days(f"{text} {near.year + later}") for later in (-1, 0, 1)]
    possible = {order: [days[order] for days in years if order in days] for order in ORDERS}
    return {
        order: min(days, key=lambda day: abs(day - near))
        for order, days in possible.items()
        if days
    }


@lru_cache(maxsize=1024)
def _days(text: str) -> Readings:
    if re.fullmatch(r"(19|20)[0-9]{6}t?", text):
        text = f"{text[:4]} {text[4:6]} {text[6:8]}"
    words = re.findall(r"[^\W\d_]+|[0-9]+", WEEKDAY.sub("", text))
    parts = [part for part in words if part not in FILLERS]
    if len(parts) == 4 and parts[3] not in MONTHS and WEEKDAY.match(parts[3]):
        parts.pop()
    months = [MONTHS[part] for part in parts if part in MONTHS]
    numbers = [part for part in parts if part.isascii() and part.isdigit() and len(part) <= 4]
    if len(parts) != 3 or len(months) + len(numbers) != 3 or len(months) > 1:
        return {}
    if months:
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        tried = dict.fromkeys(ORDERS, (year, str(months[0]), day))
    elif len(numbers[0]) == 4:
        tried = dict.fromkeys(ORDERS, (numbers[0], numbers[1], numbers[2]))
    else:
        first, second, year = numbers
        tried = {"dmy": (year, second, first), "mdy": (year, first, second)}
    found = {}
    for order, (year, month, day) in tried.items():
        with suppress(ValueError):
            found[order] = datetime.date(_year(year), int(month), int(day))
    return found


def _year(text: str) -> int:
    year = int(text)
    if len(text) == 2:
        return year + (2000 if year < 70 else 1900)
    if not 1900 <= year < 2200:
        raise ValueError(text)
    return year


def settle(all_readings: Iterable[Readings]) -> str | None:
    """The order that most dates demand. None if some could be either, and none decides."""
    found = list(all_readings)
    demands = Counter(next(iter(each)) for each in found if len(each) == 1)
    if demands["dmy"] != demands["mdy"]:
        return demands.most_common(1)[0][0]
    return None if demands or any(len(set(each.values())) > 1 for each in found) else "dmy"


def doubtful(by_text: Mapping[str, Readings]) -> str:
    """A date to ask about, where `settle` finds no order: one that reads both ways, if any."""
    both_ways = [text for text, each in by_text.items() if len(set(each.values())) > 1]
    return (both_ways or [text for text, each in by_text.items() if len(each) == 1])[0]
