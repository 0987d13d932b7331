"""The desk before and after play: the announcement, registrations and fees, prizes, next year."""

import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from scoring.access import fetch
from scoring.views.links import link_to_pass_on
from scoring.views.pages import telling
from scoring.views.sending import KEY
from tournaments.forms.announcement import AnnouncementForm, CopyForm
from tournaments.forms.prizes import PrizeListForm, tags_in
from tournaments.models import Announcement, Registration
from tournaments.queries.prizes import PrizeList
from tournaments.queries.registrations import cap_reached, to_erase
from tournaments.queries.schedule import takes_entries
from tournaments.services.entrants import registrations
from tournaments.services.event import announcing
from tournaments.services.event.event_templates import copy_event
from tournaments.views.common import Desk, for_organizers, for_secretaries
from tournaments.wording.registrations import say_standing

Status = Registration.Status
BUTTONS = ("approve", "decline", "let_in", "past_cap")
# The same day of the week.
A_YEAR_ON = datetime.timedelta(weeks=52)


@for_organizers
def announcement(desk: Desk) -> HttpResponse:
    form = AnnouncementForm(desk.data, Announcement.of(desk.tournament))
    if desk.submit(form, announcing.announce, agreed=form.agreed):
        return desk.report("registrations")
    return desk.page("announcement", form)


@require_safe
@for_secretaries
def listing(desk: Desk) -> HttpResponse:
    everyone, prize_list = list(desk.tournament.registrations.all()), PrizeList(desk.snapshot)
    entrants = desk.snapshot.entrants.values()
    of_entrant = {each.entrant_id: each for each in everyone}
    outside = [each for each in everyone if not each.entrant_id and each.status != Status.CANCELLED]
    return desk.page(
        "registrations",
        announcement=prize_list.announcement,
        entrants=[(entrant, of_entrant.get(entrant.pk)) for entrant in entrants],
        paid=sum(entrant.paid is not None for entrant in entrants),
        taken=prize_list.money(prize_list.taken),
        outside=[(str(each), each) for each in outside],
        cancelled=sum(each.status == Status.CANCELLED for each in everyone),
        seeking=[each for each in outside if each.status == Status.SEEKING],
        can_erase=any(to_erase(everyone).values()),
        **_room(desk),
    )


def _room(desk: Desk) -> dict[str, Any]:
    return {
        "begun": bool(desk.snapshot.rounds),
        "takes_entries": takes_entries(desk.snapshot),
        "cap_reached": cap_reached(desk.snapshot),
    }


@require_safe
@for_organizers
def one(desk: Desk, registration_id: str) -> HttpResponse:
    """Its links, for whoever has lost theirs; and the only way in past the cap."""
    registration = fetch(desk.tournament.registrations.all(), pk=registration_id)
    registration.follow_entrant()
    holders = [(str(registration), registration.link)]
    if registration.second_link:
        holders = [
            (registration.first, registration.link),
            (registration.second, registration.second_link),
        ]
    return desk.page(
        "registration",
        registration=registration,
        standing=say_standing(registration),
        links=[
            (name, link_to_pass_on(desk.request, reverse("registration", args=[link])))
            for name, link in holders
        ],
        **_room(desk),
    )


@require_safe
@for_organizers
def ask_to_erase(desk: Desk) -> HttpResponse:
    return desk.page("erase", None, **to_erase(list(desk.tournament.registrations.all())))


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
    if "erase" in sent:
        desk.do(registrations.erase_contacts)
        return desk.report("registrations")
    button = next((name for name in BUTTONS if name in sent), "one")
    registration = fetch(desk.tournament.registrations.all(), pk=sent.get(button, ""))
    # On a page of 0.1.0, which has no key, the button for a late entry had this name too.
    if button == "approve" and KEY not in sent and desk.snapshot.rounds:
        button = "past_cap"
    with telling(desk.request):
        if button == "approve":
            registrations.approve(registration=registration, user=user)
        elif button == "decline":
            registrations.cancel(registration=registration, user=user)
        elif button == "one":
            other = sent.get("other", "")
            registrations.pair_up(registration=registration, other_id=other, user=user)
        else:
            registrations.let_in(
                registration=registration, user=user, past_cap=button == "past_cap"
            )
    return desk.report("registrations", about=registration)


@for_organizers
def prizes(desk: Desk) -> HttpResponse:
    prize_list = PrizeList(desk.snapshot)
    form = PrizeListForm(desk.data, prize_list.announcement, desk.snapshot.entrants.values())
    if desk.submit(form, announcing.set_prizes, tags=form.tags):
        return desk.report("prize-list")
    return desk.page("prizes", form, prize_list=prize_list)


@require_POST
@for_organizers
def categories(desk: Desk) -> HttpResponse:
    """For pages of 0.1.0. The prize list's own form now saves these too."""
    desk.press(announcing.tag_entrants, tags=tags_in(desk.request.POST))
    return desk.report("prize-list")


@for_organizers
def copy(desk: Desk) -> HttpResponse:
    name, date = desk.tournament.name, desk.tournament.date
    initial = {"name": name.replace(str(date.year), str(date.year + 1)), "date": date + A_YEAR_ON}
    form = CopyForm(desk.data, initial=initial)
    if new := desk.submit(form, copy_event):
        return redirect("announcement", new.pk)
    return desk.page("copy", form)
