"""The referee's pages: find who it was, give a warning or a sanction, and take it back."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.access import fetch
from scoring.forms.refusals import attempt, submit
from scoring.models import Role
from scoring.views.pages import done
from tournaments.access import entrant_for
from tournaments.forms.fields import MayVoid
from tournaments.forms.referee import FoulForm
from tournaments.presenters.referee import Offender, foul_lines
from tournaments.queries.finding import Finder
from tournaments.services.entrants import penalties
from tournaments.views.common import Desk, for_secretaries, whole

MOST_FOUND = 20


@require_safe
@for_secretaries
def tables(desk: Desk) -> HttpResponse:
    """A number may be a table's or an entrant's, so both are shown."""
    snapshot, sought = desk.snapshot, desk.request.GET.get("q", "").strip()[:200]
    matches = snapshot.matches_in(snapshot.in_play) if snapshot.in_play else []
    if one := desk.request.GET.get("match"):
        matches = [match for match in snapshot.matches if match.id == one]
    elif sought:
        at = whole(sought) or 0
        matches = [m for m in matches if m.table and 0 <= at - m.table < m.round.boards]
    return desk.page(
        "referee",
        sought=sought,
        found=Finder(snapshot).search(sought)[:MOST_FOUND] if sought else [],
        tables=[
            (match, [snapshot.entrants[each] for each in match.meeting.entrants])
            for match in sorted(matches, key=lambda each: (not each.table, each.table or 0))
            if all(match.meeting.sides)
        ],
        fouls=foul_lines(snapshot)[::-1],
    )


def give(request: HttpRequest, entrant_id: str) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.SECRETARY)
    desk = Desk(request, entrant.tournament)
    # The form names the game that it showed, whatever has been drawn or played since.
    game = request.GET.get("game") if desk.data is None else desk.data.get("game", "")
    offender = Offender(desk.snapshot, entrant, game, request.GET.get("match", ""))
    form = FoulForm(desk.data, offender)
    if form.is_valid() and not form.question:
        with attempt(form):
            penalty = penalties.penalise(entrant, desk.user, game=game or None, **form.terms)
            undo = reverse("foul-lift", args=[entrant.pk, penalty.pk])
            return done(request, desk.news, "referee", entrant.tournament_id, undo=undo)
    fouls = foul_lines(desk.snapshot, entrant)[::-1]
    return desk.page("foul", form, entrant=entrant, offender=offender, fouls=fouls)


def lift(request: HttpRequest, entrant_id: str, penalty_id: int) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.SECRETARY)
    desk, penalty = Desk(request, entrant.tournament), fetch(entrant.penalties.all(), pk=penalty_id)
    form = MayVoid(desk.data)
    if submit(form, penalties.lift_penalty, entrant, desk.user, penalty.pk):
        return done(request, desk.news, "referee", entrant.tournament_id)
    fouls = [line for line in foul_lines(desk.snapshot, entrant) if line.penalty == penalty]
    return desk.page("lift", form, fouls=fouls)
