"""Creating a tournament, changing it and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.access import account_of, club_for
from scoring.errors import Problem
from scoring.forms.refusals import attempt, status_of
from scoring.models import Club, Role
from scoring.views.pages import done, page
from tournaments.forms.planner import PlannerForm
from tournaments.forms.settings import SettingsForm
from tournaments.queries.contents import contents_of_tournament
from tournaments.services.event import settings as events
from tournaments.views.common import Desk, for_organizers, whole


@contextmanager
def _attempt(form: SettingsForm) -> Iterator[None]:
    """Puts a refusal by the box that it is about."""
    with attempt(form):
        try:
            yield
        except Problem as problem:
            pasted = problem.field == "entrants" and form.cleaned_data["pasted"].strip()
            box = "kind" if "kind" in problem.details else "pasted" if pasted else None
            problem.field = box or form.field_of(problem.field)
            raise


def new(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.ORGANIZER), account_of(request.user)
    if "plan" in request.POST:
        return _plan(request, club)
    form = SettingsForm(request.POST or None, club)
    if form.is_valid():
        with _attempt(form):
            settings = form.settings()
            if (entrants := form.pasted_entrants(club, settings.kind)) is not None:
                tournament = events.create_tournament(club, user, settings, entrants)
                said = _("The tournament “%(name)s” was created.") % {"name": tournament}
                return done(request, said, "desk" if entrants else "entrants", tournament.pk)
    return page(request, "tournaments/club/new", form, club=club, planner=_planner_as_left(request))


def _plan(request: HttpRequest, club: Club) -> HttpResponse:
    """Proposes formats, or puts the one chosen in the form."""
    planner, form = PlannerForm(request.POST), SettingsForm(None, club)
    options = planner.options() if planner.is_valid() else []
    values: dict[str, Any] = request.POST.dict()
    if (chosen := whole(request.POST.get("plan"))) and chosen <= len(options):
        values |= options[chosen - 1].values | {"boards": values.get("boards")}
        planner, options = _planner_as_left(request), []
    form.show(values)
    context = {"club": club, "form": form, "planner": planner, "options": options}
    return render(request, "tournaments/club/new.html", context, status=status_of(planner))


def _planner_as_left(request: HttpRequest) -> PlannerForm:
    return PlannerForm(initial=request.POST.dict())


@for_organizers
def change(desk: Desk) -> HttpResponse:
    form = SettingsForm(desk.data, desk.tournament.club, events.settings_of(desk.tournament))
    if form.is_valid():
        with _attempt(form):
            void_later = form.cleaned_data["void_later"]
            desk.do(events.change_settings, settings=form.settings(), void_later=void_later)
            return desk.go(saying=_("The settings are saved."))
    played, contents = events.has_results(desk.snapshot), contents_of_tournament(desk.tournament)
    return desk.page("settings", form, has_results=played, contents=contents)


@require_POST
@for_organizers
def delete(desk: Desk) -> HttpResponse:
    if not desk.press(events.delete_tournament):
        return desk.go("tournament-settings")
    deleted = _("“%(name)s” was deleted.") % {"name": desk.tournament}
    return done(desk.request, deleted, "club-manage", desk.tournament.club_id)
