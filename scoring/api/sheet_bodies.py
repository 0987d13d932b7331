"""A request's hands, totals, players and day, as the services take them."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from django.utils.translation import gettext as _

from scoring.api.game_schemas import HandPlayed, Play, When
from scoring.api.players import PlayerRef, names_of
from scoring.engine.codec import read_award, read_entry, write_entry
from scoring.engine.hand import Entry
from scoring.engine.notes import Refused
from scoring.engine.paper import Row
from scoring.errors import BadInput
from scoring.models import Club
from scoring.queries.lineup import Lineup
from scoring.queries.sheet import Line
from scoring.services.sheets import Heading, Paper, refusal_of

Read = TypeVar("Read")


def entry_of(hand: HandPlayed) -> Entry:
    return read_entry(hand.model_dump(exclude_unset=True, include=set(HandPlayed.model_fields)))


def paper_of(body: Play, stored: Sequence[Line] = ()) -> Paper | None:
    """Hands that are as `stored`, up to the first that is not, keep what they were awarded."""
    if body.hands is None and body.totals is None:
        return None
    rows = []
    for number, hand in enumerate(body.hands or (), 1):
        try:
            entry = entry_of(hand)
        except Refused as refused:
            refused.hand = number
            raise refusal_of(refused, Lineup((), ())) from None
        stored = stored if stored and stored[0].entry == write_entry(entry) else ()
        rows.append(Row(number, (), entry, read_award(stored[0].award) if stored else None))
        stored = stored[1:]
    if body.totals == []:
        raise BadInput(_("“%(field)s” is missing.") % {"field": "totals"}, "totals")
    return Paper(rows, body.totals or (), timed=body.timed, may_go_on=True)


def heading_of(body: When) -> Heading:
    day = _read("date", body.date, "YYYY-MM-DD", datetime.date.fromisoformat)
    hour = _read("hour", body.hour, "HH:MM", datetime.time.fromisoformat)
    if hour is not None and not day:
        raise BadInput(_("“%(field)s” is missing.") % {"field": "date"}, "date")
    return Heading(day=day, hour=hour)


def sides_of(club: Club, sides: Sequence[Sequence[PlayerRef]]) -> list[list[str]]:
    return [names_of(club, side, "sides") for side in sides]


def _read(field: str, text: str | None, form: str, parse: Callable[[str], Read]) -> Read | None:
    if text is None:
        return None
    try:
        if re.fullmatch(re.sub("[A-Z]", "[0-9]", form), text):
            return parse(text)
    except ValueError:
        pass
    message = _("“%(field)s” must be a real one, written as %(form)s.")
    raise BadInput(message % {"field": field, "form": form}, field)
