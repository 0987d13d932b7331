"""The day and the hour of each row of a file of games."""

import datetime
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.errors import BadInput
from scoring.services.days import LONG_AGO
from tournaments.importing import dates
from tournaments.importing.hours import Clock, read_hour

MIDNIGHT = datetime.time()
# No club has a spreadsheet of games as old as this.
AGES = datetime.timedelta(days=40 * 365)
# Among a few days a gap of a year says little.
MANY_DAYS, YEARS = 5, datetime.timedelta(days=5 * 365)


class When(NamedTuple):
    day: datetime.date | None = None
    hour: datetime.time | None = None
    # The day that release 0.1.0 read in this row, which is in the digests that it stored.
    former_day: datetime.date | None = None
    # The hour has a column of its own, so the date beside it may be that of a whole night.
    hour_apart: bool = False


class Calendar:
    """Goes down the rows, so that one with no date takes the last. `texts` are all the dates."""

    def __init__(self, texts: Iterable[str], order: str, zone: ZoneInfo) -> None:
        self._zone = zone
        self._stamps = {text: dates.read_stamp(text) for text in dict.fromkeys(texts)}
        days = {text: stamp.days for text, stamp in self._stamps.items()}
        self._order = order or dates.settle(days.values())
        # A date that could be either day or month first.
        self.doubtful = "" if self._order else dates.doubtful(days)
        # A program that must write an hour gives every bare date the same one.
        clocks = {stamp.clock.hour for stamp in self._stamps.values() if stamp.clock}
        self._has_hours = clocks != {MIDNIGHT}
        self.day: datetime.date | None = None
        self._written: datetime.date | None = None

    def turn_to(self, text: str) -> None:
        """For a date on a row of its own."""
        self.day = self._day_of(text)

    def when(self, date: str, hour: str, zone: datetime.timezone | None = None) -> When:
        """`zone` is that of an hour that states none, where the heading does."""
        clock = None
        if date:
            self.day = self._written = self._day_of(date)
            clock = self._stamps[date].clock if self._has_hours else None
        if hour and not (clock and clock.zone):
            clock = clock_of(hour) or clock
        if not (clock and self.day):
            return When(self.day, None, self._written)
        if not (zone := clock.zone or zone):
            return When(self.day, clock.hour, self._written, bool(hour))
        at = datetime.datetime.combine(self.day, clock.hour, zone).astimezone(self._zone)
        self.day = at.date() if date else self.day
        return When(at.date(), at.time(), self._written)

    def _day_of(self, text: str) -> datetime.date:
        found = self._stamps[text].days
        if not found and self.day and dates.date_among(text):
            found = dates.with_year(dates.date_among(text), self.day)
        if not found:
            message = _("“%(text)s” is not a date such as 2026-11-17.")
            raise BadInput(message % {"text": shown(text)})
        if self._order and self._order not in found:
            message = _("“%(text)s” has day and month in another order than the rest.")
            raise BadInput(message % {"text": shown(text)})
        return found.get(self._order or "") or next(iter(found.values()))


def clock_of(text: str) -> Clock | None:
    return read_hour(text) or dates.read_stamp(text).clock


def odd_days(games: Counter[datetime.date], today: datetime.date) -> set[datetime.date]:
    """Those to ask about. Old games are what a file is for: an old day is odd only if it lies
    alone, far before the rest."""
    past = sorted(day for day in games if today - AGES < day <= today)
    odd = games.keys() - past
    gap = LONG_AGO if len(past) > MANY_DAYS else YEARS
    if len(past) > 1 and past[1] - past[0] > gap and 2 * games[past[0]] < games.total():
        odd.add(past[0])
    return odd
