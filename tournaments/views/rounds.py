"""A draw as a draft, publishing it, and taking a round back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.engine.by_hand import fingerprint
from tournaments.forms.league import DatesForm
from tournaments.forms.rounds import PublishForm, ReasonForm
from tournaments.models import Entrant
from tournaments.queries.drafts import draft
from tournaments.queries.rounds import match_cards, round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import rounds
from tournaments.services.play.dates import date_rounds
from tournaments.views.common import desk_page, member, telling, to_desk
from tournaments.wording import fixture_label, pause_label, say_note


def draw(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = PublishForm(request.POST or None)
    if form.is_valid():
        with attempt(form):
            values = form.cleaned_data
            rounds.publish_round(
                tournament=tournament,
                user=member(request),
                number=values["round"],
                seen=values["seen"],
                target=values["target"],
                best_of=values["best_of"],
            )
            return to_desk(tournament)
    with telling(request):
        snapshot = Snapshot(tournament)
        proposed = draft(snapshot)
        plan, drawn = proposed.facts.plan, proposed.draw
        form.initial = vars(proposed.stage.usual_terms(tournament))
        return desk_page(
            request,
            tournament,
            "draft",
            status_of(form),
            form=form,
            draft=proposed,
            any_order=proposed.stage.format.any_order(plan),
            unchecked=_not_checked_in(snapshot),
            seen=fingerprint(drawn),
            pairings=[(fixture_label(p.key), *map(snapshot.name, p.sides)) for p in drawn.pairings],
            pauses=[(snapshot.name([entrant]), pause_label(kind)) for entrant, kind in drawn.rests],
            notes=[say_note(note.code, note.values, snapshot.entrants) for note in drawn.notes],
        )
    return to_desk(tournament)


def _not_checked_in(snapshot: Snapshot) -> list[Entrant]:
    """Only before the first round, and where the check-in is in use."""
    playing = [entrant for entrant in snapshot.entrants.values() if not entrant.gone]
    in_use = not snapshot.rounds and any(entrant.checked_in for entrant in playing)
    return [entrant for entrant in playing if in_use and not entrant.checked_in]


def take_back(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    snapshot = Snapshot(tournament)
    round = round_numbered(snapshot, number)
    if form.is_valid():
        with attempt(form):
            reason = form.cleaned_data["reason"]
            rounds.take_back_round(
                tournament=tournament, user=member(request), number=number, reason=reason
            )
            messages.success(request, _("Round %(number)d was taken back.") % {"number": number})
            return to_desk(tournament)
    played = [match for match in match_cards(snapshot, round) if match.phase.begun]
    return desk_page(
        request, tournament, "take_back", status_of(form), form=form, round=round, matches=played
    )


def dates(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = DatesForm(posted(request), list(tournament.rounds.all()))
    if form.is_valid():
        with attempt(form):
            date_rounds(tournament=tournament, user=member(request), dates=form.dates())
            return to_desk(tournament)
    return desk_page(request, tournament, "dates", status_of(form), form=form)
