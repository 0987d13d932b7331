"""The organizer overrules the draw: a round by hand, a swap, more or fewer rounds, the end."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.errors import Conflict
from scoring.forms.refusals import attempt
from scoring.views.pages import telling
from tournaments.engine.by_hand import fingerprint
from tournaments.forms.rounds import AddTableForm, ByHandForm, LengthForm, SwapForm
from tournaments.queries import schedule
from tournaments.queries.drafts import draft
from tournaments.queries.rounds import match_cards, round_numbered
from tournaments.services.play import length, rounds, swaps
from tournaments.views.common import Desk, for_organizers, whole
from tournaments.views.rounds import published
from tournaments.wording import say_note, say_notes


@for_organizers
def by_hand(desk: Desk) -> HttpResponse:
    """Starts from the draft. A rematch or a missing entrant is pointed out once."""
    request, snapshot = desk.request, desk.snapshot
    if 0 < (whole(request.POST.get("round")) or 0) <= len(snapshot.rounds):
        return published(desk)
    with telling(request):
        proposed = draft(snapshot)
        if proposed.stage.format.is_bracket:
            raise Conflict(say_note("bracket-by-hand", {}))
        form, doubts, seen = ByHandForm(desk.data, snapshot, proposed), [], ""
        if form.is_valid():
            with attempt(form):
                manual, values = form.manual(), form.cleaned_data
                drawn = rounds.manual_draft(snapshot, manual).draw
                doubts = say_notes([note for note in drawn.notes if note.values], snapshot.entrants)
                seen = fingerprint(drawn)
                if not doubts or values["confirmed"] == seen:
                    desk.do(rounds.publish_round, number=values["round"], manual=manual)
                    return published(desk)
        return desk.page("by_hand", form, draft=proposed, notes=doubts, seen=seen)
    return desk.go()


@for_organizers
def swap(desk: Desk, number: int) -> HttpResponse:
    snapshot = desk.snapshot
    round = round_numbered(snapshot, number)
    if desk.data is None and (cause := swaps.why_no_swap(snapshot, round)):
        messages.error(desk.request, cause)
        return desk.go(round=number)
    form = SwapForm(desk.data, snapshot)
    # The same swap from a second tab would undo the first; so it holds only for the round as shown.
    seating = fingerprint([match.meeting.sides for match in snapshot.matches_in(round)])
    if form.is_bound and desk.request.POST.get("seating") != seating:
        warning = _("The round has changed. Look at it before swapping again.")
        messages.warning(desk.request, warning)
    elif not desk.submit(form, swaps.swap_entrants, number=number):
        matches = match_cards(snapshot, round)
        among = [snapshot.entrants[key] for key in swaps.swappable(snapshot, round)]
        return desk.page(
            "swap", form, round=round, matches=matches, seating=seating, swappable=among
        )
    return desk.go(round=number, saying=desk.news)


@for_organizers
def add_table(desk: Desk, number: int) -> HttpResponse:
    round = round_numbered(desk.snapshot, number)
    unseated = schedule.unseated(desk.snapshot, round)
    form = AddTableForm(desk.data if unseated else None, desk.snapshot, unseated)
    if match := desk.submit(form, rounds.add_match, number=number):
        seated = _("They play at table %(table)d.") % {"table": match.table or 0}
        return desk.go(
            round=number, saying=seated if match.table else _("They wait for a free table.")
        )
    return desk.page("add_table", form, round=round, unseated=unseated)


@for_organizers
def length_page(desk: Desk) -> HttpResponse:
    facts = desk.snapshot.facts(desk.snapshot.current)
    planned = length.planned_length(facts)
    form = LengthForm(desk.data, initial={"rounds": planned})
    if facts.plan.games_each:
        form.fields["rounds"].label = _("Games for each player")
    if desk.submit(form, length.set_length):
        return desk.go(saying=desk.news)
    cannot_close = ""
    try:
        length.check_closable(desk.snapshot)
    except Conflict as problem:
        cannot_close = problem.message
    return desk.page("length", form, planned=planned, drawn=facts.rounds, cannot_close=cannot_close)


@require_POST
@for_organizers
def close_or_reopen(desk: Desk) -> HttpResponse:
    act = length.reopen_tournament if "reopen" in desk.request.POST else length.close_tournament
    return desk.go("desk" if desk.press(act) else "tournament-length", saying=desk.news)
