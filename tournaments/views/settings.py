"""Creating a tournament, changing it and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.access import club_for
from scoring.errors import Problem
from scoring.forms.refusals import attempt, status_of
from scoring.models import Club, Role
from tournaments.access import tournament_for
from tournaments.forms.planner import PlannerForm
from tournaments.forms.settings import SettingsForm
from tournaments.services.event import settings as tournaments
from tournaments.views.common import desk_page, member, telling, to_desk, whole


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
    club = club_for(request.user, club_id, Role.ORGANIZER)
    if "plan" in request.POST:
        return _plan(request, club)
    form = SettingsForm(request.POST or None, club)
    if form.is_valid():
        with _attempt(form):
            settings = form.settings()
            entrants = form.pasted_entrants(club, settings.kind)
            if form.agrees_to_new_players(club, settings.kind, entrants):
                tournament = tournaments.create_tournament(
                    club=club, user=member(request), settings=settings, entrants=tuple(entrants)
                )
                return redirect("desk" if entrants else "entrants", tournament.pk)
    context = {"club": club, "form": form, "planner": _planner_as_left(request)}
    return render(request, "tournaments/club/new.html", context, status=status_of(form))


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


def change(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = SettingsForm(request.POST or None, tournament.club, tournaments.settings_of(tournament))
    if form.is_valid():
        with _attempt(form):
            tournaments.change_settings(
                tournament=tournament,
                user=member(request),
                settings=form.settings(),
                void_later=form.cleaned_data["void_later"],
            )
            messages.success(request, _("The settings are saved."))
            return to_desk(tournament)
    return desk_page(request, tournament, "settings", status_of(form), form=form)


@require_POST
def delete(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    with telling(request):
        tournaments.delete_tournament(tournament=tournament, user=member(request))
        messages.success(request, _("“%(name)s” was deleted.") % {"name": tournament})
        return redirect("club-manage", tournament.club_id)
    return redirect("tournament-settings", tournament.pk)
