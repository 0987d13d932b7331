"""Files for calendar apps."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils import timezone

from scoring.models import Club

REFRESH = datetime.timedelta(hours=6)


def moment(day: datetime.date, hour: datetime.time | None, club: Club) -> datetime.date:
    """With no hour, the whole day."""
    if hour is None:
        return day
    return datetime.datetime.combine(day, hour, club.zone).astimezone(datetime.UTC)


def calendar_of(entries: Iterable[Mapping[str, Any]], feed: str = "") -> bytes:
    """Each entry has iCalendar's own names. `feed` names one that is subscribed to."""
    # Imported here because most workers never need it.
    from icalendar import Calendar, Event, vDuration

    file = Calendar(prodid="-//Doble Nueve//ES", version="2.0")
    if feed:
        file.add("name", feed)
        file.add("x-wr-calname", feed)
        file.add("refresh-interval", vDuration(REFRESH), {"VALUE": "DURATION"})
    for entry in entries:
        event = Event()
        given = {**entry, "uid": f"{entry['uid']}@doblenueve", "dtstamp": timezone.now()}
        for name, value in given.items():
            if value is not None:
                event.add(name, value)
        file.add_component(event)
    return bytes(file.to_ical())
