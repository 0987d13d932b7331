"""The desk's entrants: their list and its order, each one's page, and checking in."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from scoring.access import fetch
from scoring.forms.refusals import attempt
from scoring.models import Role
from scoring.names import fold
from scoring.views.pages import done, telling
from tournaments.access import entrant_for
from tournaments.forms.entrants import AddEntrantsForm
from tournaments.forms.mishaps import FORMS
from tournaments.queries import schedule
from tournaments.services.entrants import attendance, entries
from tournaments.views.common import Desk, for_organizers, for_secretaries
from tournaments.wording.registrations import say_done

CIRCUITS_OFFERED = 3


@for_secretaries
def listing(desk: Desk) -> HttpResponse:
    tournament, snapshot = desk.tournament, desk.snapshot
    form = AddEntrantsForm(desk.data, tournament)
    if form.is_bound:
        desk.need(Role.ORGANIZER)
    if form.is_valid():
        with attempt(form):
            if (new := form.entrants()) is not None:
                desk.do(entries.add_entrants, entrants=new, missed=form.cleaned_data["missed"])
                return desk.report("entrants")
    players, seeded = tournament.player_names(), enumerate(snapshot.entrants.values(), 1)
    return desk.page(
        "entrants",
        form,
        entrants=[(place, entrant, ", ".join(players[entrant.pk])) for place, entrant in seeded],
        begun=bool(snapshot.rounds),
        circuits=tournament.club.circuits.all()[:CIRCUITS_OFFERED],
        takes_entries=schedule.takes_entries(snapshot),
        redraws=schedule.open_to_change(snapshot),
        round=snapshot.in_play,
        unseated=snapshot.in_play and schedule.unseated(snapshot, snapshot.in_play),
    )


@require_POST
def remove(request: HttpRequest, entrant_id: str) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.ORGANIZER)
    desk = Desk(request, entrant.tournament)
    with telling(request):
        entries.remove_entrant(entrant, desk.user, even_paid=True)
    return desk.report("entrants")


@require_POST
@for_organizers
def seed(desk: Desk) -> HttpResponse:
    if "rating" in desk.request.POST:
        desk.press(entries.seed_by_rating)
    elif circuit := desk.request.POST.get("circuit"):
        desk.press(entries.seed_by_circuit, circuit_id=circuit)
    elif (moved := desk.request.POST.get("up")) is not None:
        desk.press(entries.move_up, entrant_id=moved)
    else:
        desk.press(entries.seed_by_lot)
    return desk.report("entrants")


def entrant_page(request: HttpRequest, entrant_id: str) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.ORGANIZER)
    desk, sent = Desk(request, entrant.tournament), request.POST.get("action", "")
    forms = {
        key: kind(desk.data if key == sent else None, entrant, key) for key, kind in FORMS.items()
    }
    if (form := forms.get(sent)) and form.is_valid():
        with attempt(form):
            if form.save(desk.user):
                return done(request, say_done(desk.tournament.new_lines), request.path)
    snapshot = desk.snapshot
    next_round = len(snapshot.rounds) + 1
    redraws = schedule.open_to_change(snapshot)
    if not entrant.gone:
        redraws = schedule.spoilt_by_leaving(snapshot, entrant.pk)
    theirs = [match for match in snapshot.matches_of(entrant.pk) if match.meeting.playable]
    return desk.page(
        "entrant",
        form,
        entrant=entrant,
        forms=forms,
        old_form=form if sent in ("penalty", "lift") else None,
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


@for_secretaries
def check_in(desk: Desk) -> HttpResponse:
    """Each tick is its own request, so that two people at the door never undo each other."""
    if desk.data is None:
        playing = (entrant for entrant in desk.snapshot.entrants.values() if not entrant.gone)
        entrants = sorted(playing, key=lambda entrant: fold(entrant.name))
        return desk.page("check_in", entrants=entrants, here=sum(e.checked_in for e in entrants))
    if "close" in desk.data:
        desk.need(Role.ORGANIZER)
        return desk.report("draw" if desk.press(attendance.close_check_in) else "check-in")
    ticked = desk.data.get("here") or desk.data.get("away", "")
    with telling(desk.request):
        entrant = fetch(desk.tournament.entrants.all(), pk=ticked)
        attendance.check_in(entrant, desk.user, present="here" in desk.data)
    return desk.go("check-in")
