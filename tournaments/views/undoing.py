"""Undoing a line of a tournament's history: from its message, or from the history."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from tournaments.queries import history
from tournaments.services.entrants import undoing
from tournaments.views.common import Desk, for_organizers


@for_organizers
def undo(desk: Desk, change_id: int) -> HttpResponse:
    change = fetch(history.changes_of(desk.tournament), pk=change_id)
    if desk.data is None:
        [entry] = history.entries(desk.snapshot, [change])
        try:
            return desk.page("undo", entry=entry, plan=undoing.plan_undo(desk.tournament, change))
        except Conflict as refusal:
            return desk.page("undo", status=409, entry=entry, refusal=refusal.message)
    registration = None
    try:
        registration = desk.do(undoing.undo, change_id=change_id, past_cap="past_cap" in desk.data)
    except (BadInput, Conflict) as refusal:
        if refusal.details.get("needs"):
            return redirect(desk.request.get_full_path())
        messages.error(desk.request, refusal.message)
    outside = registration and not registration.entrant_id
    of_the_list = not (outside or change.action.startswith("registration-"))
    return desk.report("entrants" if of_the_list else "registrations", about=registration)
