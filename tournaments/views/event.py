"""The event's own page, and registering for it with no account."""

from copy import copy
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import fetch
from scoring.errors import Conflict
from scoring.forms.refusals import attempt, posted
from scoring.models.ids import new_link
from scoring.services.throttle import Limit, count_attempt
from scoring.views.links import link_to_pass_on
from scoring.views.pages import done, page, telling
from scoring.views.phones import BROWSER_COOKIE, address_of, known_or_new_browser, remember
from tournaments.access import tournament_for
from tournaments.exports.calendars import calendar_of, moment
from tournaments.forms.announcement import RegistrationForm
from tournaments.models import Announcement, Registration
from tournaments.presenters.regulations import regulations
from tournaments.queries.prizes import PrizeList, money
from tournaments.queries.registrations import made_on, was_declined, with_link
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import registrations, undoing
from tournaments.views.downloads import download
from tournaments.views.links import event_link, remark_on
from tournaments.views.public import public_page
from tournaments.wording import describe_plans
from tournaments.wording.registrations import say_done

Status = Registration.Status
# A whole hall shares one address, so that limit is wide and its wait is short.
BY_PHONE = Limit("registration by phone", 15, 30)
BY_ADDRESS = Limit("registration by address", 120, 1)


def about(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        announcement = Announcement.of(tournament)
        entrants = [entrant for entrant in snapshot.entrants.values() if not entrant.gone]
        seeking = tournament.registrations.filter(status=Status.SEEKING)
        return {
            "tab": "about",
            "announcement": announcement,
            "fee": money(announcement.fee, announcement.currency),
            "format": describe_plans([stage.plan for stage in snapshot.stages]),
            "sections": regulations(snapshot),
            "is_open": registrations.is_open(announcement),
            "is_full": announcement.cap and len(entrants) >= announcement.cap,
            "entrants": entrants,
            "has_links": not tournament.finished and tournament.registrations.exists(),
            "waiting": tournament.registrations.filter(status=Status.WAITING).count(),
            # Until the organizer approves a name, it is not shown.
            "seeking": [] if announcement.needs_approval else seeking,
        }

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "about", context_of)


def prizes(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        return {"tab": "prizes", "prize_list": PrizeList(snapshot)}

    return public_page(request, tournament_for(request.user, tournament_id), "prizes", context_of)


@require_safe
def calendar(request: HttpRequest, tournament_id: str) -> FileResponse:
    tournament = tournament_for(request.user, tournament_id)
    announcement, link = Announcement.of(tournament), event_link(request, "about", tournament)
    entry = {
        "uid": tournament.pk,
        "dtstart": moment(tournament.date, announcement.time, tournament.club),
        "summary": tournament.name,
        "location": announcement.venue,
        "description": f"{announcement.details}\n\n{remark_on(link)}".strip(),
        "url": str(link) or None,
    }
    return download(tournament.name, "ics", lambda out: out.write(calendar_of([entry])))


def _count(request: HttpRequest) -> None:
    count_attempt((BY_PHONE, known_or_new_browser(request)), (BY_ADDRESS, address_of(request)))


@never_cache
def register(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    announcement = Announcement.of(tournament)
    form = RegistrationForm(posted(request), announcement, {"link": new_link()})
    browser = known_or_new_browser(request)
    if form.is_valid():
        with attempt(form):
            _count(request)
            details, link = form.details(), form.cleaned_data["link"]
            registrations.register(
                tournament=tournament, details=details, link=link, browser=browser
            )
            return remember(redirect("registration", link), BROWSER_COOKIE, browser)
    shown = page(
        request,
        "tournaments/event/register",
        form,
        tournament=tournament,
        is_open=registrations.is_open(announcement),
        made_here=made_on(tournament, browser),
    )
    return remember(shown, BROWSER_COOKIE, browser)


@never_cache
def own_registration(request: HttpRequest, link: str) -> HttpResponse:
    registration = fetch(with_link(link))
    tournament, path, undo = registration.tournament, request.path, f"{request.path}?undo"
    if request.method == "POST" and "undo" in request.GET:
        return _undo_cancelling(request, registration)
    registration.follow_entrant()
    own = copy(registration)
    if link != own.link:
        own.turn_round()
    announcement = Announcement.of(tournament)
    form = RegistrationForm(posted(request), announcement, vars(own), registration)
    with attempt(form):
        if "cancel" in request.POST:
            registrations.cancel(registration=registration, user=None)
            return done(request, say_done(tournament.new_lines[:1]), path, undo=undo)
        if form.is_valid():
            _count(request)
            changed = registrations.change(
                registration=registration, link=link, details=form.details(), agreed=form.agreed
            )
            return done(request, _("Saved.") if changed else "", path)
    return page(
        request,
        "tournaments/event/registration",
        form,
        tournament=tournament,
        registration=registration,
        link=link_to_pass_on(request, path),
        may_change=registrations.may_change(registration),
        gives_up_place=registration.entrant and announcement.cap,
        undo=undo,
        **_about_cancellation(registration),
    )


def _undo_cancelling(request: HttpRequest, registration: Registration) -> HttpResponse:
    _count(request)
    with telling(request):
        undoing.undo_own_cancellation(registration)
    return done(request, say_done(registration.tournament.new_lines, registration), request.path)


def _about_cancellation(registration: Registration) -> dict[str, Any]:
    if registration.status != Status.CANCELLED:
        return {}
    try:
        return {"can_undo": bool(undoing.check_own_undo(registration))}
    except Conflict as refusal:
        return {"cannot_undo": refusal.message, "by_the_desk": was_declined(registration)}
