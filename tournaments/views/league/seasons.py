"""A league's beginning, its rules, its cup and its next season."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import account_of, club_for, not_found
from scoring.errors import Problem
from scoring.forms.refusals import attempt, posted, submit
from scoring.models import Role
from scoring.views.pages import done, page, telling
from tournaments.forms.league.seasons import (
    CupForm,
    NewLeagueForm,
    NextSeasonForm,
    RulesForm,
    box_for,
)
from tournaments.queries.league.terms import published_leagues, terms_of_league
from tournaments.services.league import seasons
from tournaments.views.league.common import LeagueDesk, for_organizers


@contextmanager
def _attempt(form: BaseForm) -> Iterator[None]:
    with attempt(form):
        try:
            yield
        except Problem as problem:
            problem.field = box_for(problem)
            raise


@require_safe
def choose(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    return page(request, "tournaments/league/choose", club=club, published=published_leagues())


def new(request: HttpRequest, club_id: str, like: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    if not (published := published_leagues().get(like)):
        raise not_found()
    form = NewLeagueForm(posted(request), club, published.terms)
    if form.is_valid():
        with _attempt(form):
            values = form.values()
            if divisions := form.divisions():
                league = seasons.create_league(
                    club, account_of(request.user), divisions=divisions, **values
                )
                said = _("The league “%(name)s” was created.") % {"name": league}
                return done(request, said, "league-desk", league.pk)
    return page(request, "tournaments/league/new", form, club=club, published=published)


@for_organizers
def settings(desk: LeagueDesk) -> HttpResponse:
    league, first = desk.league, desk.season.divisions[0].tournament
    if "delete" in desk.request.POST:
        with telling(desk.request):
            seasons.delete_league(league, desk.user)
            deleted = _("“%(name)s” was deleted.") % {"name": league}
            return done(desk.request, deleted, "club-manage", league.club_id)
        return desk.go("", "league-settings")
    named = {"name": league.name, "season": league.season}
    form = RulesForm(
        desk.data, league.club, terms_of_league(league, first), first.game_rules, **named
    )
    if form.is_valid():
        with _attempt(form):
            seasons.change_league(league, desk.user, **form.values())
            return desk.go(_("The settings are saved."))
    return desk.page("settings", form)


@for_organizers
def new_cup(desk: LeagueDesk) -> HttpResponse:
    form = CupForm(desk.data, desk.season)
    if form.is_valid():
        with _attempt(form):
            cup = seasons.add_cup(desk.league, desk.user, **form.cleaned_data)
            return desk.go(_("“%(name)s” is ready. Give its first round a day.") % {"name": cup})
    return desk.page("cup", form)


@for_organizers
def next_season(desk: LeagueDesk) -> HttpResponse:
    form = NextSeasonForm(desk.data, desk.season, desk.league.season)
    if league := submit(form, seasons.start_next_season, desk.league, desk.user):
        said = _("“%(name)s” has begun, with its teams, squads and venues.") % {"name": league}
        return done(desk.request, said, "league-desk", league.pk)
    return desk.page("next_season", form)
