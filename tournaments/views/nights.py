"""A club night: the page from which it is run, and the one that everyone follows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from scoring.access import club_for
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from scoring.views.public import Choices, cached_page
from tournaments.access import night_for
from tournaments.forms.nights import ArrivalsForm, NightForm
from tournaments.models import Night
from tournaments.models.season import SEASON_CRITERIA
from tournaments.presenters.records import ranking
from tournaments.queries.records.nights import NightSnapshot
from tournaments.queries.records.results import Names
from tournaments.services.club import nights
from tournaments.views.common import member, telling


def new_night(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    if night := nights.open_night(club):
        return redirect("night-desk", night.pk)
    last = club.nights.first()
    usual = {"method": last.method, "tables": last.tables} if last else {}
    form = NightForm(club, posted(request), initial=usual)
    if form.is_valid():
        with attempt(form):
            options = {name: form.cleaned_data[name] for name in ("method", "tables")}
            night = nights.start_night(
                club=club, user=member(request), rules=form.chosen, **options
            )
            return redirect("night-desk", night.pk)
    context = {"club": club, "form": form}
    return render(request, "tournaments/nights/new.html", context, status=status_of(form))


def _context(night: Night, snapshot: NightSnapshot) -> dict[str, Any]:
    table = ranking(Names(night.club), snapshot.table, SEASON_CRITERIA)
    return {"club": night.club, "night": night, "snapshot": snapshot, "table": table}


def night_page(request: HttpRequest, night_id: str) -> HttpResponse:
    night = night_for(request.user, night_id)
    lists = Choices(request)

    def render() -> str:
        context = _context(night, NightSnapshot(night)) | {"lists": lists}
        return render_to_string("tournaments/nights/public.html", context)

    stamp = f"{night.club.stamp}{night.is_open}"
    return cached_page(request, stamp=stamp, render=render, lists=lists)


def night_desk(request: HttpRequest, night_id: str) -> HttpResponse:
    night = night_for(request.user, night_id, Role.SECRETARY)
    if {"seat", "leave", "leave_now", "close", "reopen"} & request.POST.keys():
        with telling(request):
            _press(request, night)
        return redirect("night-desk", night.pk)
    snapshot = NightSnapshot(night)
    here = [visit.player for visit in snapshot.visits if visit.present]
    form = ArrivalsForm(posted(request), night.club, [player.pk for player in here])
    if form.is_valid():
        with attempt(form):
            if form.agrees_to(night.club, form.names):
                nights.arrive(night=night, players=form.cleaned_data["players"], names=form.names)
                return redirect("night-desk", night.pk)
    context = _context(night, snapshot) | {
        "form": form,
        "here": here,
        "methods": Night.Method.choices,
    }
    return render(request, "tournaments/nights/desk.html", context, status=status_of(form))


def _press(request: HttpRequest, night: Night) -> None:
    if "seat" in request.POST:
        nights.seat_tables(night=night, method=request.POST.get("method", night.method))
    elif "leave" in request.POST:
        nights.leave(night=night, player_id=request.POST.get("leave", ""))
    elif "leave_now" in request.POST:
        nights.leave(night=night, player_id=request.POST.get("leave_now", ""), drop_game=True)
    elif "close" in request.POST:
        drop = request.POST["close"] == "drop"
        nights.close_night(night=night, user=member(request), drop_games=drop)
    else:
        nights.reopen_night(night=night, user=member(request))
