"""From round to round: the draft, its date, the ties that hold it up, and taking it back."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.views.pages import telling
from tournaments.engine.by_hand import fingerprint
from tournaments.forms.fields import MayVoid
from tournaments.forms.rounds import DatesForm, PublishForm, ReasonForm, UnsettleForm
from tournaments.models import Entrant
from tournaments.queries.days import days_by_round
from tournaments.queries.drafts import draft
from tournaments.queries.rounds import match_cards, round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import rounds, ties
from tournaments.services.play.rounds import date_rounds
from tournaments.views.common import Desk, for_organizers
from tournaments.views.progress import noting_progress, progress_of
from tournaments.wording import fixture_label, pause_label, say_notes

# From so many on, a page with no script warns that it will take a while.
MANY_MATCHES = 1000


@for_organizers
def draw(desk: Desk) -> HttpResponse:
    form, snapshot = PublishForm(desk.data), desk.snapshot
    with noting_progress(desk.request, desk.tournament.pk) as progress:
        if desk.submit(form, rounds.publish_round, progress=progress):
            return published(desk)
    with telling(desk.request):
        proposed = draft(snapshot)
        stage, drawn = proposed.stage, proposed.draw
        any_order = stage.format.any_order(stage.plan)
        form.initial = vars(stage.usual_terms(desk.tournament))
        return desk.page(
            "draft",
            form,
            draft=proposed,
            any_order=any_order,
            long=len(drawn.pairings) * (proposed.rounds_left if any_order else 1) >= MANY_MATCHES,
            unchecked=_not_checked_in(snapshot),
            seen=fingerprint(drawn),
            pairings=[(fixture_label(p.key), *map(snapshot.name, p.sides)) for p in drawn.pairings],
            pauses=[(snapshot.name([entrant]), pause_label(kind)) for entrant, kind in drawn.rests],
            notes=say_notes(drawn.notes, snapshot.entrants),
        )
    return desk.go()


def published(desk: Desk) -> HttpResponse:
    """From a page that was left open, the round may have been published elsewhere."""
    if not desk.news:
        messages.warning(desk.request, _("That round was already published. Here it is."))
    return desk.go(saying=desk.news)


@require_safe
@for_organizers
def draw_progress(desk: Desk) -> HttpResponse:
    return progress_of(desk.request, desk.tournament.pk)


def _not_checked_in(snapshot: Snapshot) -> list[Entrant]:
    """Only before the first round, and where the check-in is in use."""
    playing = [entrant for entrant in snapshot.entrants.values() if not entrant.gone]
    in_use = not snapshot.rounds and any(entrant.checked_in for entrant in playing)
    return [entrant for entrant in playing if in_use and not entrant.checked_in]


@for_organizers
def take_back(desk: Desk, number: int) -> HttpResponse:
    round, form = round_numbered(desk.snapshot, number), ReasonForm(desk.data)
    if desk.submit(form, rounds.take_back_round, number=number):
        return desk.go(saying=_("Round %(number)d was taken back.") % {"number": number})
    played = [card for card in match_cards(desk.snapshot, round) if card.phase.begun]
    return desk.page("take_back", form, round=round, matches=played)


@for_organizers
def dates(desk: Desk) -> HttpResponse:
    form = DatesForm(desk.data, desk.snapshot.rounds, days_by_round(desk.tournament))
    if desk.submit(form, date_rounds):
        return desk.go(saying=desk.news)
    return desk.page("dates", form)


@require_POST
@for_organizers
def settle(desk: Desk) -> HttpResponse:
    """Settles a tie from the desk. A refusal gets a page, on which the same can be sent again."""
    form, sent = MayVoid(desk.data), desk.request.POST
    how = {"method": sent.get("method", ""), "in_order": "in_order" in sent}
    if desk.submit(form, ties.settle_tie, entrants=sent.getlist("entrants"), **how):
        return desk.go(saying=desk.news)
    carried = [(name, value) for name in (*how, "entrants") for value in sent.getlist(name)]
    return desk.page("settle", form, sent=carried)


@for_organizers
def unsettle(desk: Desk) -> HttpResponse:
    form = UnsettleForm(desk.data, desk.snapshot)
    if desk.submit(form, ties.unsettle_tie):
        return desk.go(saying=desk.news)
    return desk.page("unsettle", form)
