"""Working a round's clock. It only tells the time: it never ends a game."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.engine.schedule import RoundPhase
from tournaments.models import Round, Tournament
from tournaments.queries.clock import MAX_MINUTES, Clock, clock_of
from tournaments.queries.rounds import round_numbered
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing


def start_clock(
    tournament: Tournament,
    user: User | None,
    *,
    number: int,
    minutes: int | None = None,
    one_more_hand: bool | None = None,
) -> None:
    """What is not given is as it was the last time. An event with a warning and no length has a
    clock that only counts to the warning."""
    with _working(tournament, user, number) as (action, round):
        current = action.tournament
        length = current.round_minutes if minutes is None else minutes
        minutes = _checked(current.warning_minutes if length is None else length)
        if action.snapshot.phases[round] == RoundPhase.DONE:
            raise Conflict(_("Every table of this round has finished. Start the next one's clock."))
        if clock_of(round):
            raise Conflict(_("This round's clock was already started. Add time, or stop it first."))
        # A round that ends before the event's warning is an exception, not the new length.
        if length and length >= (current.warning_minutes or 0):
            current.round_minutes = length
        if one_more_hand is not None:
            current.one_more_hand = one_more_hand
        current.save(update_fields=["round_minutes", "one_more_hand"])
        round.clock_minutes = length or 0
        _run_for(round, minutes * 60)
        # Whoever starts its clock says that the round has begun.
        round.reached = True
        action.record("round-clock-started", round=number, minutes=minutes)


def pause_clock(tournament: Tournament, user: User | None, *, number: int) -> None:
    with _working(tournament, user, number) as (action, round):
        clock = _started(round)
        if clock.state == "up":
            raise Conflict(_("Time is already up. Add time, or stop the clock."))
        if clock.state == "running":
            round.clock_ends_at, round.clock_left = None, clock.seconds_left
            action.record("round-clock-paused", round=number, left=clock.seconds_left)


def resume_clock(tournament: Tournament, user: User | None, *, number: int) -> None:
    with _working(tournament, user, number) as (action, round):
        clock = _started(round)
        if clock.state == "paused":
            _run_for(round, clock.seconds_left)
            action.record("round-clock-resumed", round=number, left=clock.seconds_left)


def add_time(tournament: Tournament, user: User | None, *, number: int, minutes: int) -> None:
    """Once time is up, the extra minutes count from now."""
    with _working(tournament, user, number) as (action, round):
        extra, clock = _checked(minutes) * 60, _started(round)
        if clock.seconds_left + extra > MAX_MINUTES * 60:
            message = _("The clock holds at most %(most)d minutes. Add fewer.")
            raise BadInput(message % {"most": MAX_MINUTES}, "minutes")
        if clock.ends_at is None:
            round.clock_left = clock.seconds_left + extra
        else:
            since = max(clock.ends_at, timezone.now())
            round.clock_ends_at = since + datetime.timedelta(seconds=extra)
        action.record("round-clock-extended", round=number, minutes=minutes)


def stop_clock(tournament: Tournament, user: User | None, *, number: int) -> None:
    """The round goes on with no time limit."""
    with _working(tournament, user, number) as (action, round):
        if clock := clock_of(round):
            round.clock_ends_at = round.clock_left = None
            action.record("round-clock-stopped", round=number, left=clock.seconds_left)


@transaction.atomic
def move_clocks(by: datetime.timedelta) -> None:
    """The computer's time has jumped by so much. Each clock keeps the time that it had left."""
    timed = Round.objects.filter(clock_ends_at__isnull=False)
    playing_here = Tournament.objects.filter(finished=False, run_on="")
    for tournament in playing_here.filter(pk__in=timed.values("tournament")):
        with changing(tournament, None, even_closed=True):
            timed.filter(tournament=tournament).update(clock_ends_at=F("clock_ends_at") + by)


@contextmanager
def _working(
    tournament: Tournament, user: User | None, number: int
) -> Iterator[tuple[Action, Round]]:
    with changing(tournament, user) as action:
        round = round_numbered(action.snapshot, number)
        yield action, round
        round.save(update_fields=["clock_ends_at", "clock_left", "clock_minutes", "reached"])


def _checked(minutes: int | None) -> int:
    if minutes is None or not 1 <= minutes <= MAX_MINUTES:
        message = _("Give the minutes as a whole number from 1 to %(most)d.")
        raise BadInput(message % {"most": MAX_MINUTES}, "minutes")
    return minutes


def _started(round: Round) -> Clock:
    if (clock := clock_of(round)) is None:
        raise Conflict(_("This round has no clock. Start it first."))
    return clock


def _run_for(round: Round, seconds: int) -> None:
    round.clock_ends_at = timezone.now() + datetime.timedelta(seconds=seconds)
    round.clock_left = None
