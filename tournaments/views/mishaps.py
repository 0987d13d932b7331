"""One entrant's page at the desk, and checking in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.access import authorize, fetch
from scoring.forms.refusals import attempt, status_of
from scoring.models import Role
from scoring.names import fold
from tournaments.access import entrant_for, tournament_for
from tournaments.forms.mishaps import FORMS
from tournaments.queries import schedule
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import attendance
from tournaments.views.common import desk_page, member, telling


def entrant_page(request: HttpRequest, entrant_id: str) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.ORGANIZER)
    sent = request.POST.get("action", "")
    forms = {
        name: kind(request.POST if name == sent else None, entrant, name)
        for name, kind in FORMS.items()
    }
    if (form := forms.get(sent)) and form.is_valid():
        with attempt(form):
            if form.save(member(request)):
                messages.success(request, _("Saved for %(name)s.") % {"name": entrant})
                return redirect("entrant", entrant.pk)
    snapshot = Snapshot(entrant.tournament)
    next_round = len(snapshot.rounds) + 1
    redraws = schedule.open_to_change(snapshot)
    if not entrant.gone:
        redraws = schedule.spoilt_by_leaving(snapshot, entrant.pk)
    theirs = [
        b for b in snapshot.matches if b.meeting.playable and entrant.pk in b.meeting.entrants
    ]
    return desk_page(
        request,
        entrant.tournament,
        "entrant",
        status_of(form) if form else 200,
        entrant=entrant,
        forms=forms,
        penalties=[penalty for penalty in snapshot.penalties if penalty.entrant_id == entrant.pk],
        open_match=next(iter(theirs), None),
        next_round=next_round,
        sits_out=entrant.sits_out == next_round,
        can_annul=schedule.can_annul(snapshot),
        forfeited=[match.round for match in theirs if match.round not in redraws],
        byes=[round for round in schedule.byes_held(snapshot, entrant) if round not in redraws],
        redraws=redraws,
        can_redraw=schedule.can_redraw_in_play(snapshot, entrant),
        can_sit_out=schedule.can_sit_out(snapshot),
    )


def check_in(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Each tick is its own request, so that two people at the door never undo each other."""
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    if request.method == "POST":
        with telling(request):
            if "close" in request.POST:
                authorize(request.user, tournament.club, Role.ORGANIZER)
                attendance.close_check_in(tournament=tournament, user=member(request))
                return redirect("draw", tournament.pk)
            ticked = request.POST.get("here") or request.POST.get("away", "")
            entrant = fetch(tournament.entrants.all(), pk=ticked)
            present = "here" in request.POST
            attendance.check_in(entrant=entrant, user=member(request), present=present)
        return redirect("check-in", tournament.pk)
    playing = (entrant for entrant in tournament.entrants.all() if not entrant.gone)
    entrants = sorted(playing, key=lambda entrant: fold(entrant.name))
    here = sum(entrant.checked_in for entrant in entrants)
    return desk_page(request, tournament, "check_in", entrants=entrants, here=here)
