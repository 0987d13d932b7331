"""Settling a tie, and opening it again."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.forms.fields import MayVoid
from tournaments.forms.ties import UnsettleForm
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import ties
from tournaments.views.common import desk_page, member, to_desk


@require_POST
def settle(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """From the desk. A refusal gets a page, on which the same can be sent again."""
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = MayVoid(request.POST)
    if form.is_valid():
        with attempt(form):
            ties.settle_tie(
                tournament=tournament,
                user=member(request),
                method=request.POST.get("method", ""),
                entrants=request.POST.getlist("entrants"),
                in_order="in_order" in request.POST,
                void_later=form.cleaned_data["void_later"],
            )
            return to_desk(tournament)
    carried = ("method", "entrants", "in_order")
    sent = [(name, value) for name in carried for value in request.POST.getlist(name)]
    return desk_page(request, tournament, "settle", status_of(form), form=form, sent=sent)


def unsettle(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    form = UnsettleForm(posted(request), Snapshot(tournament))
    if form.is_valid():
        with attempt(form):
            ties.unsettle_tie(
                tournament=tournament,
                user=member(request),
                settlement_id=form.cleaned_data["settlement"],
                reason=form.cleaned_data["reason"],
                void_later=form.cleaned_data["void_later"],
            )
            return to_desk(tournament)
    return desk_page(request, tournament, "unsettle", status_of(form), form=form)
