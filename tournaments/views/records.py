"""A club's records and seasons, which are public; and creating, changing or deleting a season."""

from functools import partial
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for
from scoring.forms.refusals import posted, submit
from scoring.models import Role
from scoring.views.merged import to_kept_player
from scoring.views.pages import done, page
from scoring.views.public import Choices, live_template, records_now, takes_long
from scoring.views.undoing import undo_url
from tournaments.access import season_for
from tournaments.forms.seasons import SeasonForm
from tournaments.models import Season
from tournaments.presenters import records
from tournaments.queries.records.seasons import season_now
from tournaments.services.club import seasons

RECORDS = attrgetter("records_stamp")


def _tables(request: HttpRequest) -> list[str]:
    return records.tables_asked(Choices(request).asked)


@takes_long
def club_record(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id)
    context_of = partial(records.club_context, club, _tables(request))
    return live_template(request, "tournaments/records/club", club, RECORDS, context_of)


@takes_long
def record_page(request: HttpRequest, club_id: str, first: str, second: str = "") -> HttpResponse:
    club = club_for(request.user, club_id)
    if moved := to_kept_player(request, club):
        return moved
    context_of = partial(records.career_context, club, first, second)
    return live_template(request, "tournaments/records/record", club, RECORDS, context_of)


@takes_long
def season_page(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_for(request.user, season_id)
    context_of = partial(_season_context, request, season)
    return live_template(request, "tournaments/records/season", season.club, RECORDS, context_of)


@takes_long
def present_season(request: HttpRequest, club_id: str) -> HttpResponse:
    def context_of() -> dict[str, Any]:
        return _season_context(request, season_now(club))

    club = club_for(request.user, club_id)
    return live_template(request, "tournaments/records/season", club, records_now, context_of)


def _season_context(request: HttpRequest, season: Season) -> dict[str, Any]:
    shown = [name for name in _tables(request) if name != "ratings"] or ["players"]
    others = season.club.seasons.exclude(pk=season.pk)
    return records.season_context(season, shown) | {"others": others}


def new_season(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    today = club.day_of()
    start, end = today.replace(month=1, day=1), today.replace(month=12, day=31)
    return _edit(request, Season(club=club, name=str(today.year), start=start, end=end))


def edit_season(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_for(request.user, season_id, Role.ORGANIZER)
    if "delete" in request.POST:
        change = seasons.delete_season(season=season, user=account_of(request.user))
        deleted = _("“%(name)s” was deleted.") % {"name": season}
        return done(request, deleted, "club-manage", season.club_id, undo=undo_url(change))
    return _edit(request, season, saved=season)


def _edit(request: HttpRequest, season: Season, saved: Season | None = None) -> HttpResponse:
    form = SeasonForm(posted(request), season)
    if submit(form, seasons.save_season, season=season, user=request.user):
        return redirect(season)
    return page(request, "tournaments/records/season_form", form, club=season.club, saved=saved)
