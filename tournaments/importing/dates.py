"""Dates as people write them.

Whether the day or the month comes first is settled for a whole file.
"""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from scoring.names import fold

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
TIME = re.compile(
    r"(?<=[t\s,])\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([ap]\.? ?m\.?|h)?\s*(z|utc|[+-]\d\d:?\d\d)?$"
)
FILLERS = {"de", "del", "of", "st", "nd", "rd", "th", "t", "o", "a", "las", "at"}
EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)
# A date by each order in which it can be read; one with no doubt has both.
Readings = dict[str, datetime.date]
ORDERS = ("dmy", "mdy")


def readings(text: str) -> Readings:
    text = WEEKDAY.sub("", TIME.sub("", fold(text).strip("' ")))
    if re.fullmatch(r"[2-7][0-9]{4}([.,][0-9]+)?", text):
        return dict.fromkeys(ORDERS, EXCEL_DAY_ZERO + datetime.timedelta(days=int(text[:5])))
    if re.fullmatch(r"(19|20)[0-9]{6}", text):
        text = f"{text[:4]} {text[4:6]} {text[6:]}"
    parts = [part for part in re.findall(r"[^\W\d_]+|[0-9]+", text) if part not in FILLERS]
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
