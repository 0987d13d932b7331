"""The desk before and after play: the announcement, registrations and fees, prizes, next year."""

import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import fetch
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.forms.announcement import AnnouncementForm, CopyForm
from tournaments.forms.prizes import PrizeListForm
from tournaments.models import Announcement, Registration
from tournaments.queries.prizes import PrizeList
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import registrations
from tournaments.services.event import announcing
from tournaments.views.common import desk_page, member, telling

# The same day of the week.
A_YEAR_ON = datetime.timedelta(weeks=52)


def announcement(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = AnnouncementForm(posted(request), Announcement.of(tournament))
    if form.is_valid():
        with attempt(form):
            announcing.announce(
                tournament=tournament, user=member(request), values=form.cleaned_data
            )
            messages.success(request, _("Saved."))
            return redirect("registrations", tournament.pk)
    return desk_page(request, tournament, "announcement", status_of(form), form=form)


@require_safe
def listing(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    snapshot, everyone = Snapshot(tournament), list(tournament.registrations.all())
    prize_list = PrizeList(snapshot)
    contacts = {each.entrant_id: each.contact for each in everyone}
    outside = [
        r for r in everyone if not r.entrant_id and r.status != Registration.Status.CANCELLED
    ]
    return desk_page(
        request,
        tournament,
        "registrations",
        announcement=prize_list.announcement,
        entrants=[(entrant, contacts.get(entrant.pk)) for entrant in snapshot.entrants.values()],
        paid=sum(entrant.paid is not None for entrant in snapshot.entrants.values()),
        taken=prize_list.money(prize_list.taken),
        outside=[(str(each), each) for each in outside],
        begun=bool(snapshot.rounds),
        seeking=[each for each in outside if each.status == Registration.Status.SEEKING],
        has_contacts=any(each.contact for each in everyone),
    )


@require_POST
def paid(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    entrant = request.POST.get("paid") or request.POST.get("unpaid", "")
    announcing.mark_paid(
        tournament=tournament, user=member(request), entrant_id=entrant, paid="paid" in request.POST
    )
    return redirect(reverse("registrations", args=[tournament.pk], query=request.GET))


@require_POST
def decide(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, user = tournament_for(request.user, tournament_id, Role.ORGANIZER), member(request)

    def named(button: str) -> Registration:
        return fetch(tournament.registrations.all(), pk=request.POST.get(button, ""))

    with telling(request):
        if "erase" in request.POST:
            registrations.erase_contacts(tournament=tournament, user=user)
        elif "approve" in request.POST:
            registrations.approve(registration=named("approve"), user=user)
        elif "decline" in request.POST:
            registrations.cancel(registration=named("decline"), user=user)
        else:
            registrations.pair_up(
                registration=named("one"), other_id=request.POST.get("other", ""), user=user
            )
    return redirect(reverse("registrations", args=[tournament.pk], query=request.GET))


def prizes(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    snapshot = Snapshot(tournament)
    prize_list = PrizeList(snapshot)
    clubs = sorted({entrant.club for entrant in snapshot.entrants.values()})
    form = PrizeListForm(
        posted(request), prize_list.announcement, [*prize_list.announcement.categories, *clubs]
    )
    if form.is_valid():
        with attempt(form):
            announcing.set_prizes(
                tournament=tournament,
                user=member(request),
                prizes=form.prizes(),
                **form.cleaned_data,
            )
            return redirect("prize-list", tournament.pk)
    return desk_page(
        request,
        tournament,
        "prizes",
        status_of(form),
        form=form,
        prize_list=prize_list,
        snapshot=snapshot,
    )


@require_POST
def categories(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    tags = {
        entrant: request.POST.getlist(f"tags-{entrant}")
        for entrant in request.POST.get("entrants", "").split()
    }
    announcing.tag_entrants(tournament=tournament, user=member(request), tags=tags)
    messages.success(request, _("Saved."))
    return redirect("prize-list", tournament.pk)


def copy(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    year = tournament.date.year
    initial = {
        "name": tournament.name.replace(str(year), str(year + 1)),
        "date": tournament.date + A_YEAR_ON,
    }
    form = CopyForm(posted(request), initial=initial)
    if form.is_valid():
        with attempt(form):
            new = announcing.copy_event(
                tournament=tournament, user=member(request), **form.cleaned_data
            )
            return redirect("announcement", new.pk)
    return desk_page(request, tournament, "copy", status_of(form), form=form)
