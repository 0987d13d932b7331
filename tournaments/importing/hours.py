"""Hours as people and programs write them, alone or beside a date."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from scoring.names import loose

HOUR = (
    r"(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r"(?: ?(?:(?P<half>[ap])\.? ?m\.?|(?P<unit>h|hs|hrs?|horas)\.?))?"
)
# A zone's initials are taken for the club's own: CST is both Cuba's and Chicago's.
ZONE = (
    r"(?: ?(?P<utc>z|utc|gmt)| [ecmpa][sd]t| [cw]es?t)?"
    r"(?: ?(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?(?: ?[(\[][^()\[\]]*[)\]])?"
)
ALONE = re.compile(HOUR + ZONE, re.ASCII)
AMONG_WORDS = re.compile(rf"(?<![^t\s,_@]){HOUR}{ZONE}(?![^\s,])", re.ASCII)
# How a spreadsheet gives an hour with no date.
NO_DAY = re.compile(r"^(?:1899-12-3[01]|1900-01-0[01])[ t]")


class Clock(NamedTuple):
    hour: datetime.time
    # None for the club's own wall.
    zone: datetime.timezone | None = None


def clocks_in(text: str) -> Iterator[tuple[Clock, str]]:
    """Each part of a loose text that may be an hour, with the text that is left without it."""
    for found in AMONG_WORDS.finditer(text):
        if (found["minute"] or found["half"] or found["unit"]) and (clock := _clock(found)):
            yield clock, f"{text[: found.start()]} {text[found.end() :]}".strip()


def read_hour(text: str) -> Clock | None:
    """A cell that is known to be for an hour, where “21” and “2130” are hours too."""
    text = NO_DAY.sub("", loose(text).strip("' "))
    if re.fullmatch(r"0[.,][0-9]+", text) and len(text) != 4:
        return of_fraction(text[2:])
    if re.fullmatch(r"[0-9]{3,4}", text):
        text = f"{text[:-2]}:{text[-2:]}"
    # From when to when.
    start = re.sub(r"^(\d\d?:\d\d) ?(?:-|–|a|to) ?\d\d?:\d\d$", r"\1", text)
    return _clock(found) if (found := ALONE.fullmatch(start)) else None


def is_hour(text: str) -> bool:
    """Whatever its heading."""
    return bool(re.search(r":|[hm]", text, re.I) and read_hour(text))


def of_fraction(decimals: str) -> Clock:
    """A spreadsheet counts in days."""
    minutes = min(round(float(f"0.{decimals}") * 24 * 60), 24 * 60 - 1)
    return Clock(datetime.time(*divmod(minutes, 60)))


def _clock(found: re.Match[str]) -> Clock | None:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    ahead = datetime.timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    if hour > 23 or max(minute, second) > 59 or ahead > datetime.timedelta(hours=14):
        return None
    zone = datetime.timezone(ahead if found["sign"] == "+" else -ahead)
    return Clock(
        datetime.time(hour, minute, second), zone if found["utc"] or found["sign"] else None
    )
