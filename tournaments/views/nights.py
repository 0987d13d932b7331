"""A club night: the page from which it is run, and the one that everyone follows."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from scoring.access import account_of, club_for, role_in
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Role
from scoring.views.pages import done, page, telling
from scoring.views.public import Choices, any_write, live_template
from tournaments.access import night_for
from tournaments.forms.nights import ArrivalsForm, ChangeNightForm, NightForm
from tournaments.models import Night
from tournaments.models.season import SEASON_CRITERIA
from tournaments.presenters.records import ranking
from tournaments.queries.records.names import Names
from tournaments.queries.records.nights import NightSnapshot, open_night
from tournaments.services.club import nights
from tournaments.views.common import unchanged, whole
from tournaments.wording.labels import listed


def new_night(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    last = club.nights.first()
    usual: dict[str, Any] = {"method": last.method, "tables": last.tables} if last else {}
    usual["day"] = club.day_of()
    form, user = NightForm(club, posted(request), initial=usual), account_of(request.user)
    if night := open_night(club):
        if form.is_bound:
            messages.warning(request, _("A club night is under way already. Here it is."))
        return redirect("night-desk", night.pk)
    if night := submit(form, nights.start_night, club=club, user=user):
        return done(request, _("The night has begun."), "night-desk", night.pk)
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
            return done(request, _press(request, night), "night-desk", night.pk)
        return redirect("night-desk", night.pk)
    # Only that form has a day.
    change = ChangeNightForm(request.POST if "day" in request.POST else None, night)
    if change.is_valid():
        with attempt(change):
            user = account_of(request.user)
            if not nights.change_night(night=night, user=user, **change.cleaned_data):
                return unchanged(request)
            return done(request, _("Saved."), "night-desk", night.pk)
    context = _context(night)
    here = [visit.player for visit in context["snapshot"].visits if visit.present]
    form = ArrivalsForm(
        None if change.is_bound else posted(request), night.club, [player.pk for player in here]
    )
    if form.is_valid():
        with attempt(form):
            if (names := form.settled_list(night.club, form.cleaned_data["pasted"])) is not None:
                ticked = form.cleaned_data["players"]
                if not (came := nights.arrive(night=night, players=ticked, names=names)):
                    return unchanged(request)
                said = _("Now here: %(names)s.") % {"names": listed([p.name for p in came])}
                return done(request, said, "night-desk", night.pk)
    context.update(here=here, methods=Night.Method.choices, change=change)
    context["status"] = status_of(change if change.is_bound else form)
    return page(request, "tournaments/nights/desk", form, **context)


def _press(request: HttpRequest, night: Night) -> str:
    """Says what was done, if anything."""
    sent, user = request.POST, account_of(request.user)
    if "seat" in sent:
        tables = nights.seat_tables(night=night, method=sent.get("method", night.method))
        said = ngettext("Seated at table %(tables)s.", "Seated at tables %(tables)s.", len(tables))
        return said % {"tables": listed([str(table) for table in tables])}
    if "reopen" in sent:
        return _("The night is open again.") if nights.reopen_night(night=night, user=user) else ""
    if "close" in sent:
        dropped = nights.close_night(night=night, user=user, drop_games=sent["close"] == "drop")
        return _with_dropped(_("The night has ended."), dropped)
    who, now = sent.get("leave_now") or sent.get("leave", ""), "leave_now" in sent
    left, dropped = nights.leave(night=night, player_id=who, drop_game=now)
    said = _("%(name)s will not be seated again tonight.") % {"name": left} if left else ""
    return _with_dropped(said, dropped)


def _with_dropped(said: str, count: int) -> str:
    dropped = ngettext(
        "%(count)d game with no score was dropped.",
        "%(count)d games with no score were dropped.",
        count,
    )
    return f"{said} {dropped % {'count': count}}".strip() if count else said


def delete_night(request: HttpRequest, night_id: str) -> HttpResponse:
    night = night_for(request.user, night_id, Role.SECRETARY)
    if request.method == "POST":
        user, drop = account_of(request.user), "drop" in request.POST
        dropped = nights.delete_night(night=night, user=user, drop_games=drop)
        said = _with_dropped(_("The night was deleted."), dropped)
        return done(request, said, "club-manage", night.club_id)
    return page(
        request,
        "tournaments/nights/delete",
        club=night.club,
        night=night,
        came=[visit.player for visit in night.attendance.select_related("player")],
        scored=night.games.filter(started=True).count(),
        unscored=night.games.filter(started=False).count(),
    )


@require_safe
def club_nights(request: HttpRequest, club_id: str) -> HttpResponse:
    club, template = club_for(request.user, club_id), "tournaments/nights/list"
    rows = club.nights.annotate(came=Count("attendance")).order_by("-day", "-started_at")
    if asked := Choices(request).asked.get("search", "").strip():
        year = whole(asked) or 0
        rows = rows.filter(day__year=year) if 1900 < year < 3000 else rows.none()
    shown: dict[str, Any] = {"club": club, "nights": rows}
    if role_in(request.user, club) >= Role.SECRETARY:
        return page(request, template, frame="base.html", may_score=True, **shown)
    return live_template(request, template, club, any_write, lambda: shown)
