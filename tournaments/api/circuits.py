"""Circuits: rankings of players over chosen tournaments."""

from decimal import Decimal
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from scoring.access import club_for
from scoring.api.base import Body, caller
from scoring.errors import BadInput
from scoring.models import Role
from tournaments.access import circuit_for
from tournaments.api.answers import Json, changed
from tournaments.api.schemas import TournamentOut
from tournaments.engine.circuit import plain
from tournaments.models import Circuit
from tournaments.queries.records.circuits import Ranking
from tournaments.services.club.circuits import MAX_EVENTS, MAX_PLACES, save_circuit
from tournaments.services.entrants.entries import seed_by_circuit

router = Router(tags=["circuits"])


class EventIn(Body):
    id: str
    weight: Annotated[float, Field(allow_inf_nan=False)] = 1


class CircuitIn(Body):
    name: str
    place_points: Annotated[list[int], Field(max_length=MAX_PLACES)]
    tournaments: Annotated[list[EventIn], Field(max_length=MAX_EVENTS)] = []
    best: int | None = None


class SeedIn(Body):
    circuit: str


class CircuitOut(BaseModel):
    id: str
    name: str
    place_points: list[int]
    best: int | None
    tournaments: list[dict[str, str | int | float]]


class ResultOut(BaseModel):
    tournament: str
    place: int
    points: int | float
    counts: bool


class StandingOut(BaseModel):
    place: int
    name: str
    points: int | float
    player: str
    licence: str
    club: str
    results: list[ResultOut]


def _saved(request: HttpRequest, circuit: Circuit, body: CircuitIn) -> Json:
    weights = {event.id: Decimal(str(event.weight)) * 100 for event in body.tournaments}
    if len(weights) < len(body.tournaments):
        raise BadInput(_("A tournament can be in a circuit only once."), "tournaments")
    if any(weight != int(weight) for weight in weights.values()):
        raise BadInput(_("A weight has two decimals at most."), "tournaments")
    events = {pk: int(weight) for pk, weight in weights.items()}
    values = body.model_dump(exclude={"tournaments"})
    return _json(save_circuit(circuit=circuit, user=caller(request), events=events, **values))


def _json(circuit: Circuit) -> Json:
    events = [{"id": e.tournament_id, "weight": plain(e.weight)} for e in circuit.events.all()]
    return vars(circuit) | {"tournaments": events}


@router.post("/clubs/{club_id}/circuits", response={201: CircuitOut})
def create_circuit(request: HttpRequest, club_id: str, body: CircuitIn) -> Json:
    return _saved(request, Circuit(club=club_for(caller(request), club_id, Role.ORGANIZER)), body)


@router.get("/circuits/{circuit_id}", response=CircuitOut)
def read_circuit(request: HttpRequest, circuit_id: str) -> Json:
    return _json(circuit_for(caller(request), circuit_id))


@router.put("/circuits/{circuit_id}", response=CircuitOut)
def change_circuit(request: HttpRequest, circuit_id: str, body: CircuitIn) -> Json:
    return _saved(request, circuit_for(caller(request), circuit_id, Role.ORGANIZER), body)


@router.get("/circuits/{circuit_id}/standings", response=list[StandingOut])
def read_standings(request: HttpRequest, circuit_id: str, category: str = "") -> list[Json]:
    """Only tournaments that are over count."""
    return [
        {
            "place": each.place,
            "name": each.name,
            "points": plain(each.points),
            "player": each.player.pk,
            "licence": each.player.licence,
            "club": each.club,
            "results": [
                {
                    "tournament": event.pk,
                    "place": placing.place,
                    "points": plain(points),
                    "counts": counts,
                }
                for event, (placing, points, counts) in each.results
            ],
        }
        for each in Ranking.of(circuit_for(caller(request), circuit_id)).players(category)
    ]


@router.post("/tournaments/{tournament_id}/seed-by-circuit", response=TournamentOut)
def seed(request: HttpRequest, tournament_id: str, body: SeedIn) -> Json:
    """Before the first round."""
    return changed(request, tournament_id, seed_by_circuit, circuit_id=body.circuit)
