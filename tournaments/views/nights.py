"""A club night: the page from which it is run, and the one that everyone follows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.access import account_of, club_for
from scoring.forms.refusals import attempt, posted, submit
from scoring.models import Role
from scoring.views.pages import page, telling
from scoring.views.public import live_template
from tournaments.access import night_for
from tournaments.forms.nights import ArrivalsForm, NightForm
from tournaments.models import Night
from tournaments.models.season import SEASON_CRITERIA
from tournaments.presenters.records import ranking
from tournaments.queries.records.names import Names
from tournaments.queries.records.nights import NightSnapshot
from tournaments.services.club import nights


def new_night(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    last = club.nights.first()
    usual = {"method": last.method, "tables": last.tables} if last else {}
    form, user = NightForm(club, posted(request), initial=usual), account_of(request.user)
    if night := nights.open_night(club) or submit(form, nights.start_night, club=club, user=user):
        return redirect("night-desk", night.pk)
    return page(request, "tournaments/nights/new", form, club=club)


def _context(night: Night) -> dict[str, Any]:
    snapshot = NightSnapshot(night)
    table = ranking(Names(night.club), snapshot.table, SEASON_CRITERIA)
    return {"club": night.club, "night": night, "snapshot": snapshot, "table": table}


def night_page(request: HttpRequest, night_id: str) -> HttpResponse:
    night = night_for(request.user, night_id)
    template = "tournaments/nights/public"
    return live_template(request, template, night, _stamp, lambda: _context(night))


def _stamp(night: Night) -> str:
    return f"{night.club.stamp}{night.is_open}"


def night_desk(request: HttpRequest, night_id: str) -> HttpResponse:
    night = night_for(request.user, night_id, Role.SECRETARY)
    if {"seat", "leave", "leave_now", "close", "reopen"} & request.POST.keys():
        with telling(request):
            _press(request, night)
        return redirect("night-desk", night.pk)
    context = _context(night)
    here = [visit.player for visit in context["snapshot"].visits if visit.present]
    form = ArrivalsForm(posted(request), night.club, [player.pk for player in here])
    if form.is_valid():
        with attempt(form):
            if form.agrees_to(night.club, form.names):
                nights.arrive(night=night, players=form.cleaned_data["players"], names=form.names)
                return redirect("night-desk", night.pk)
    context.update(here=here, methods=Night.Method.choices)
    return page(request, "tournaments/nights/desk", form, **context)


def _press(request: HttpRequest, night: Night) -> None:
    if "seat" in request.POST:
        nights.seat_tables(night=night, method=request.POST.get("method", night.method))
    elif "leave" in request.POST:
        nights.leave(night=night, player_id=request.POST.get("leave", ""))
    elif "leave_now" in request.POST:
        nights.leave(night=night, player_id=request.POST.get("leave_now", ""), drop_game=True)
    elif "close" in request.POST:
        drop = request.POST["close"] == "drop"
        nights.close_night(night=night, user=account_of(request.user), drop_games=drop)
    else:
        nights.reopen_night(night=night, user=account_of(request.user))
