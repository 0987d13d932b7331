"""The organizer overrules the draw: a round by hand, a swap, more or fewer rounds, the end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.engine.by_hand import fingerprint
from tournaments.forms.rounds import AddTableForm, ByHandForm, LengthForm, SwapForm
from tournaments.queries import schedule
from tournaments.queries.drafts import draft
from tournaments.queries.rounds import match_cards, round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import length, rounds, swaps
from tournaments.views.common import desk_page, member, telling, to_desk, whole
from tournaments.wording import say_note


def by_hand(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Starts from the draft. A rematch or a missing entrant is pointed out once."""
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    snapshot = Snapshot(tournament)
    if 0 < (whole(request.POST.get("round")) or 0) <= len(snapshot.rounds):
        messages.warning(request, _("That round was already published. Here it is."))
        return to_desk(tournament)
    with telling(request):
        proposed = draft(snapshot)
        if proposed.stage.format.is_bracket:
            messages.warning(request, say_note("bracket-by-hand", {}))
            return to_desk(tournament)
        form, doubts, seen = ByHandForm(posted(request), snapshot, proposed), [], ""
        if form.is_valid():
            with attempt(form):
                drawn = rounds.manual_draft(snapshot, form.manual()).draw
                doubts = [
                    say_note(n.code, n.values, snapshot.entrants) for n in drawn.notes if n.values
                ]
                seen = fingerprint(drawn)
                if not doubts or form.cleaned_data["confirmed"] == seen:
                    rounds.publish_round(
                        tournament=tournament,
                        user=member(request),
                        number=form.cleaned_data["round"],
                        manual=form.manual(),
                    )
                    return to_desk(tournament)
        context = {
            "form": form,
            "snapshot": snapshot,
            "draft": proposed,
            "notes": doubts,
            "seen": seen,
        }
        return desk_page(request, tournament, "by_hand", status_of(form), **context)
    return to_desk(tournament)


def swap(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    snapshot = Snapshot(tournament)
    round = round_numbered(snapshot, number)
    form = SwapForm(
        posted(request), [snapshot.entrants[key] for key in swaps.swappable(snapshot, round)]
    )
    # Sent twice, a swap would undo itself; so it holds only for the round as it was shown.
    seating = fingerprint([match.meeting.sides for match in snapshot.matches_in(round)])
    if form.is_bound and request.POST.get("seating") != seating:
        messages.warning(request, _("The round has changed. Look at it before swapping again."))
        return to_desk(tournament, number)
    if form.is_valid():
        with attempt(form):
            swaps.swap_entrants(
                tournament=tournament, user=member(request), number=number, **form.cleaned_data
            )
            return to_desk(tournament, number)
    context = {"form": form, "round": round, "matches": match_cards(snapshot, round)}
    return desk_page(request, tournament, "swap", status_of(form), seating=seating, **context)


def add_table(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    snapshot = Snapshot(tournament)
    round = round_numbered(snapshot, number)
    unseated = schedule.unseated(snapshot, round)
    seats = 2 * snapshot.current.format.side_size
    form = AddTableForm(posted(request) if unseated else None, unseated, seats)
    if form.is_valid():
        with attempt(form):
            match = rounds.add_match(
                tournament=tournament, user=member(request), number=number, sides=form.sides()
            )
            seated = _("They play at table %(table)d.") % {"table": match.table or 0}
            messages.success(request, seated if match.table else _("They wait for a free table."))
            return to_desk(tournament, number)
    context = {"form": form, "round": round, "unseated": unseated}
    return desk_page(request, tournament, "add_table", status_of(form), **context)


def length_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    snapshot = Snapshot(tournament)
    facts = snapshot.facts(snapshot.current)
    planned = length.planned_length(facts)
    form = LengthForm(posted(request), initial={"rounds": planned})
    if facts.plan.games_each:
        form.fields["rounds"].label = _("Games for each player")
    if form.is_valid():
        with attempt(form):
            asked = form.cleaned_data["rounds"]
            length.set_length(tournament=tournament, user=member(request), length=asked)
            return to_desk(tournament)
    context = {"form": form, "planned": planned, "drawn": facts.rounds}
    return desk_page(request, tournament, "length", status_of(form), **context)


@require_POST
def close_or_reopen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    act = length.reopen_tournament if "reopen" in request.POST else length.close_tournament
    with telling(request):
        act(tournament=tournament, user=member(request))
        return to_desk(tournament)
    return redirect("tournament-length", tournament.pk)
