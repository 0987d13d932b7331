"""The list of entrants: adding, removing and seeding."""

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.forms.refusals import attempt, status_of
from scoring.models import Role
from tournaments.access import entrant_for, tournament_for
from tournaments.engine.facts import Pause
from tournaments.forms.entrants import AddEntrantsForm
from tournaments.models import Member
from tournaments.queries import schedule
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import entries
from tournaments.views.common import desk_page, member, telling


def listing(request: HttpRequest, tournament_id: str) -> HttpResponse:
    needs = Role.ORGANIZER if request.method == "POST" else Role.SECRETARY
    tournament = tournament_for(request.user, tournament_id, needs)
    form = AddEntrantsForm(request.POST or None, tournament)
    if form.is_valid():
        with attempt(form):
            new = form.entrants()
            if form.agrees_to_new_players(tournament.club, tournament.kind, new):
                entries.add_entrants(
                    tournament=tournament,
                    user=member(request),
                    entrants=new,
                    missed=form.cleaned_data["missed"] or Pause.LOSS,
                )
                return redirect("entrants", tournament.pk)
    members = Prefetch("members", Member.objects.select_related("player"))
    seeded = enumerate(tournament.entrants.prefetch_related(members), 1)
    return desk_page(
        request,
        tournament,
        "entrants",
        status_of(form),
        form=form,
        entrants=[(place, e, ", ".join(map(str, e.members.all()))) for place, e in seeded],
        begun=tournament.rounds.exists(),
        redraws=schedule.open_to_change(snapshot := Snapshot(tournament)),
        round=snapshot.in_play,
        unseated=snapshot.in_play and schedule.unseated(snapshot, snapshot.in_play),
    )


@require_POST
def remove(request: HttpRequest, entrant_id: str) -> HttpResponse:
    entrant = entrant_for(request.user, entrant_id, Role.ORGANIZER)
    with telling(request):
        entries.remove_entrant(entrant=entrant, user=member(request))
    return redirect(reverse("entrants", args=[entrant.tournament_id], query=request.GET))


@require_POST
def seed(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Moves one entrant up a place; with none named, draws the order by lot."""
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    order = None
    if (moved := request.POST.get("up")) is not None:
        order = list(tournament.entrants.values_list("pk", flat=True))
        if moved in order[1:]:
            place = order.index(moved)
            order.insert(place - 1, order.pop(place))
    with telling(request):
        if "rating" in request.POST:
            entries.seed_by_rating(tournament=tournament, user=member(request))
        else:
            entries.seed_entrants(tournament=tournament, user=member(request), order=order)
    return redirect(reverse("entrants", args=[tournament.pk], query=request.GET))
