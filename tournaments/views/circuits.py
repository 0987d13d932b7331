"""A circuit's ranking, which is public; and creating, changing or deleting one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for
from scoring.forms.refusals import posted, submit
from scoring.models import Role
from scoring.views.pages import done, page
from scoring.views.public import Choices, club_records, live_template, takes_long
from scoring.views.undoing import undo_url
from tournaments.access import circuit_for
from tournaments.forms.circuits import CircuitForm
from tournaments.models import Circuit
from tournaments.presenters.records import circuit_rows
from tournaments.queries.records.circuits import Ranking
from tournaments.queries.records.names import Names
from tournaments.services.club import circuits


@takes_long
def standings(request: HttpRequest, circuit_id: str) -> HttpResponse:
    def context_of() -> dict[str, Any]:
        ranking, asked = Ranking.of(circuit), Choices(request).asked
        category = asked["category"] if asked.get("category") in ranking.categories else ""
        clubs = ranking.clubs(category)
        by_club = bool(clubs) and any("clubs" in (asked.get("table"), key[:5]) for key in asked)
        context = {"club": circuit.club, "subject": circuit, "ranking": ranking, "clubs": clubs}
        rows = [] if by_club else circuit_rows(Names(circuit.club), ranking.players(category))
        return context | {"category": category, "by_club": by_club, "circuit": rows}

    circuit = circuit_for(request.user, circuit_id)
    return live_template(request, "tournaments/records/circuit", circuit, club_records, context_of)


def new(request: HttpRequest, club_id: str) -> HttpResponse:
    return _edit(request, Circuit(club=club_for(request.user, club_id, Role.ORGANIZER)))


def edit(request: HttpRequest, circuit_id: str) -> HttpResponse:
    circuit = circuit_for(request.user, circuit_id, Role.ORGANIZER)
    if "delete" in request.POST:
        change = circuits.delete_circuit(circuit=circuit, user=account_of(request.user))
        deleted = _("“%(name)s” was deleted.") % {"name": circuit}
        return done(request, deleted, "club-manage", circuit.club_id, undo=undo_url(change))
    return _edit(request, circuit, saved=True)


def _edit(request: HttpRequest, circuit: Circuit, saved: bool = False) -> HttpResponse:
    form = CircuitForm(posted(request), circuit)
    if submit(form, circuits.save_circuit, circuit=circuit, user=request.user):
        return redirect(circuit)
    return page(request, "tournaments/records/circuit_form", form, club=circuit.club, saved=saved)
