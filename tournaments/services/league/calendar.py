"""Making a league's calendar, changing its nights, and drawing a round of its cup."""

import datetime
from collections.abc import Collection
from random import Random

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import User
from scoring.names import loose
from scoring.services.days import check_day
from tournaments.engine import calendar
from tournaments.models import League
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.schedule import begun_matches
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.core.rounds import remove_rounds
from tournaments.services.entrants.entries import reseed
from tournaments.services.league.seasons import changing_league
from tournaments.services.play.rounds import date_rounds, publish_round


def make_calendar(
    league: League,
    user: User | None,
    *,
    first_day: datetime.date,
    weekday: int | None = None,
    hour: datetime.time | None = None,
    days_off: Collection[datetime.date] = (),
) -> None:
    """Draws the divisions that are not drawn, and gives a night to each round after the last
    that was played. Monday is 0; with no `weekday`, it is that of the first day."""
    check_day(first_day, "first_day")
    weekday = first_day.weekday() if weekday is None else weekday
    with changing_league(league) as (current, season):
        current.hour, current.days_off = hour, sorted(map(str, set(days_off)))
        current.save()
        _draw(season, user)
        for division in LeagueSnapshot(current).divisions:
            rounds = division.rounds_of(division.stages[0])
            # One match that was moved, or played early, does not fix the nights up to its round's.
            moved = set(division.tournament.matches.exclude(date=None).values_list("pk", flat=True))
            begun = (m.round for m in begun_matches(division, rounds) if m.id not in moved)
            played = [
                round for round in begun if round.date and round.date <= current.club.day_of()
            ]
            last = max(played, key=lambda round: round.number, default=None)
            after = last.date + datetime.timedelta(days=1) if last and last.date else first_day
            nights = calendar.nights(max(first_day, after), weekday, set(days_off))
            dates = {r.number: next(nights) for r in rounds if not last or r.number > last.number}
            date_rounds(division.tournament, user, dates=dates)
            if 1 in dates:
                with changing(division.tournament, user) as action:
                    action.tournament.date = dates[1]
                    action.tournament.save(update_fields=["date"])


def _draw(season: LeagueSnapshot, user: User | None) -> None:
    """By lot, as far as shared venues allow."""
    undrawn = [each for each in season.divisions if not each.rounds]
    fields = [_by_lot(each) for each in undrawn]
    venues = {pk: loose(team.venue) for pk, team in season.teams.items()}
    legs = [each.stages[0].plan.legs for each in undrawn]
    for division, order in zip(undrawn, calendar.places(fields, venues, legs), strict=True):
        with changing(division.tournament, user) as action:
            reseed(action, [*order, *(pk for pk in division.entrants if pk not in order)])
    # A team that joined late is owed its matches, after the rest.
    for division in season.to_draw:
        publish_round(division.tournament, user)


def _by_lot(division: Snapshot) -> list[str]:
    teams = [pk for pk, team in division.entrants.items() if not team.gone]
    if len(teams) < 2:
        message = _("%(name)s needs two teams or more. Add them under Teams.")
        raise BadInput(message % {"name": division.tournament.name})
    by_number = sorted(teams, key=lambda pk: division.entrants[pk].number)
    return Random(division.tournament.seed).sample(by_number, len(teams))


def drop_calendar(league: League, user: User | None) -> None:
    """So that teams can be added, removed or moved between divisions."""
    with changing_league(league) as (_current, season):
        for division in season.divisions:
            with changing(division.tournament, user) as action:
                if begun_matches(action.snapshot, rounds := action.snapshot.rounds):
                    raise Conflict(_("Matches have been played, so the calendar stays."))
                if rounds:
                    remove_rounds(action, rounds)
                    action.record("calendar-dropped")


def draw_cup_round(
    league: League, user: User | None, *, cup: str, number: int, date: datetime.date
) -> None:
    """`cup` is its id."""
    with changing_league(league) as (current, _season):
        its = fetch(current.tournaments.filter(division=None), pk=cup)
        publish_round(its, user, number=number)
        date_rounds(its, user, dates={number: date})
