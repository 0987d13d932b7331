"""A round's clock, as it is read."""

import datetime
import math
from dataclasses import dataclass

from django.utils import timezone

from tournaments.models import Round, Tournament
from tournaments.wording.labels import clock_face

MAX_MINUTES = 600
# How many minutes before the end the warning comes, where the event does not say when.
USUAL_NOTICE = 5


@dataclass(frozen=True)
class Clock:
    # None while it is paused.
    ends_at: datetime.datetime | None
    seconds_left: int

    @property
    def state(self) -> str:
        if self.ends_at is None:
            return "paused"
        return "running" if self.seconds_left else "up"

    @property
    def face(self) -> str:
        return clock_face(self.seconds_left)


def clock_of(round: Round) -> Clock | None:
    if round.clock_ends_at is None:
        return None if round.clock_left is None else Clock(None, round.clock_left)
    left = (round.clock_ends_at - timezone.now()).total_seconds()
    return Clock(round.clock_ends_at, max(0, math.ceil(left)))


def seconds_at_warning(tournament: Tournament, round: Round) -> int | None:
    """What the clock reads at its warning, so that added minutes put off the warning too.
    None for a round that ends first."""
    if round.clock_minutes == 0:
        return 0
    length = round.clock_minutes or tournament.round_minutes or 0
    at = tournament.warning_minutes or length - USUAL_NOTICE
    return (length - at) * 60 if 0 < at < length else None
