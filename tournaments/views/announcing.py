"""The desk before and after play: the announcement, registrations and fees, prizes, next year."""

import datetime

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import fetch
from scoring.views.pages import telling
from tournaments.forms.announcement import AnnouncementForm, CopyForm
from tournaments.forms.prizes import PrizeListForm
from tournaments.models import Announcement, Registration
from tournaments.queries.prizes import PrizeList
from tournaments.services.entrants import registrations
from tournaments.services.event import announcing
from tournaments.views.common import Desk, for_organizers, for_secretaries

Status = Registration.Status
# The same day of the week.
A_YEAR_ON = datetime.timedelta(weeks=52)


@for_organizers
def announcement(desk: Desk) -> HttpResponse:
    form = AnnouncementForm(desk.data, Announcement.of(desk.tournament))
    if desk.submit(form, announcing.announce):
        return desk.go("registrations", saying=_("Saved."))
    return desk.page("announcement", form)


@require_safe
@for_secretaries
def listing(desk: Desk) -> HttpResponse:
    everyone, prize_list = list(desk.tournament.registrations.all()), PrizeList(desk.snapshot)
    entrants = desk.snapshot.entrants.values()
    contacts = {each.entrant_id: each.contact for each in everyone}
    outside = [each for each in everyone if not each.entrant_id and each.status != Status.CANCELLED]
    return desk.page(
        "registrations",
        announcement=prize_list.announcement,
        entrants=[(entrant, contacts.get(entrant.pk)) for entrant in entrants],
        paid=sum(entrant.paid is not None for entrant in entrants),
        taken=prize_list.money(prize_list.taken),
        outside=[(str(each), each) for each in outside],
        begun=bool(desk.snapshot.rounds),
        seeking=[each for each in outside if each.status == Status.SEEKING],
        has_contacts=any(each.contact for each in everyone),
    )


@require_POST
@for_secretaries
def paid(desk: Desk) -> HttpResponse:
    sent = desk.request.POST
    entrant = sent.get("paid") or sent.get("unpaid", "")
    desk.do(announcing.mark_paid, entrant_id=entrant, paid="paid" in sent)
    return desk.go("registrations")


@require_POST
@for_organizers
def decide(desk: Desk) -> HttpResponse:
    sent, user = desk.request.POST, desk.user

    def named(button: str) -> Registration:
        return fetch(desk.tournament.registrations.all(), pk=sent.get(button, ""))

    with telling(desk.request):
        if "erase" in sent:
            desk.do(registrations.erase_contacts)
        elif "approve" in sent:
            registrations.approve(registration=named("approve"), user=user)
        elif "decline" in sent:
            registrations.cancel(registration=named("decline"), user=user)
        else:
            other = sent.get("other", "")
            registrations.pair_up(registration=named("one"), other_id=other, user=user)
    return desk.go("registrations")


@for_organizers
def prizes(desk: Desk) -> HttpResponse:
    prize_list = PrizeList(desk.snapshot)
    clubs = sorted({entrant.club for entrant in desk.snapshot.entrants.values()})
    form = PrizeListForm(desk.data, prize_list.announcement, clubs)
    if desk.submit(form, announcing.set_prizes):
        return desk.go("prize-list")
    return desk.page("prizes", form, prize_list=prize_list)


@require_POST
@for_organizers
def categories(desk: Desk) -> HttpResponse:
    sent = desk.request.POST
    tags = {each: sent.getlist(f"tags-{each}") for each in sent.get("entrants", "").split()}
    desk.do(announcing.tag_entrants, tags=tags)
    return desk.go("prize-list", saying=_("Saved."))


@for_organizers
def copy(desk: Desk) -> HttpResponse:
    name, date = desk.tournament.name, desk.tournament.date
    initial = {"name": name.replace(str(date.year), str(date.year + 1)), "date": date + A_YEAR_ON}
    form = CopyForm(desk.data, initial=initial)
    if new := desk.submit(form, announcing.copy_event):
        return redirect("announcement", new.pk)
    return desk.page("copy", form)
