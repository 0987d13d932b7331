"""What can go wrong on the day, each as an ordinary request."""

from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from scoring.access import fetch
from scoring.api.base import Body, caller
from scoring.models import Role
from tournaments.access import entrant_for, tournament_for
from tournaments.api.answers import Json, entrants_json, round_json, tournament_json
from tournaments.api.schemas import EntrantOut, RoundOut, TournamentOut
from tournaments.models import Entrant, Penalty
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.entering import MAX_SQUAD
from tournaments.services.entrants import amendments, attendance, entries, penalties
from tournaments.services.play import length, swaps

router = Router(tags=["mishaps"])

ENTRANT = "/entrants/{entrant_id}"
TOURNAMENT = "/tournaments/{tournament_id}"


class Withdrawal(Body):
    played: Literal["keep", "annul"] = "keep"
    disqualify: bool = False
    redraw: bool = False
    drop_bye: bool = False
    reason: str = ""


class Return(Body):
    missed: Literal["loss", "half", "absent"] = "loss"
    void_later: bool = False


class Amendment(Body):
    name: str = ""
    club: str = ""
    table: int | None = None


class Players(Body):
    players: Annotated[list[str], Field(max_length=MAX_SQUAD)]


class PenaltyIn(Body):
    points: int = 0
    reason: str
    player: str = ""
    key: str = ""
    void_later: bool = False


class PenaltyOut(BaseModel):
    id: str
    entrant: str
    player: str | None
    points: int
    reason: str
    round: int


class Swap(Body):
    entrants: Annotated[list[str], Field(min_length=2, max_length=2)]
    void_later: bool = False


class Length(Body):
    rounds: int


def _organized(request: HttpRequest, entrant_id: str) -> Entrant:
    return entrant_for(caller(request), entrant_id, Role.ORGANIZER)


def _as_now(entrant: Entrant) -> Json:
    tournament = entrant.tournament
    return entrants_json(tournament, [fetch(tournament.entrants.all(), pk=entrant.pk)])[0]


@router.post(ENTRANT + "/withdraw", response=EntrantOut)
def withdraw(request: HttpRequest, entrant_id: str, body: Withdrawal) -> Json:
    entrant = _organized(request, entrant_id)
    attendance.withdraw(entrant=entrant, user=caller(request), **body.model_dump())
    return _as_now(entrant)


@router.post(ENTRANT + "/return", response=EntrantOut)
def bring_back(request: HttpRequest, entrant_id: str, body: Return) -> Json:
    entrant = _organized(request, entrant_id)
    attendance.bring_back(entrant=entrant, user=caller(request), **body.model_dump())
    return _as_now(entrant)


@router.api_operation(["POST", "DELETE"], ENTRANT + "/sit-out", response=EntrantOut)
def sit_out(request: HttpRequest, entrant_id: str) -> Json:
    """For the next round. DELETE calls it off."""
    entrant = _organized(request, entrant_id)
    attendance.sit_out(entrant=entrant, user=caller(request), away=request.method == "POST")
    return _as_now(entrant)


@router.api_operation(["POST", "DELETE"], ENTRANT + "/check-in", response=EntrantOut)
def check_in(request: HttpRequest, entrant_id: str) -> Json:
    entrant = entrant_for(caller(request), entrant_id, Role.SECRETARY)
    attendance.check_in(entrant=entrant, user=caller(request), present=request.method == "POST")
    return _as_now(entrant)


@router.post(TOURNAMENT + "/check-in/close", response=list[EntrantOut])
def close_check_in(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Withdraws all who have not checked in."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    attendance.close_check_in(tournament=tournament, user=caller(request))
    return entrants_json(tournament, tournament.entrants.all())


@router.patch(ENTRANT, response=EntrantOut)
def edit_entrant(request: HttpRequest, entrant_id: str, body: Amendment) -> Json:
    entrant = _organized(request, entrant_id)
    values = {name: getattr(entrant, name) for name in Amendment.model_fields}
    values |= body.model_dump(exclude_unset=True)
    amendments.edit_entrant(entrant=entrant, user=caller(request), **values)
    return _as_now(entrant)


@router.delete(ENTRANT, response=TournamentOut)
def remove_entrant(request: HttpRequest, entrant_id: str) -> Json:
    entrant = _organized(request, entrant_id)
    entries.remove_entrant(entrant=entrant, user=caller(request))
    return tournament_json(request, entrant.tournament)


@router.put(ENTRANT + "/players", response=EntrantOut)
def set_players(request: HttpRequest, entrant_id: str, body: Players) -> Json:
    """Who plays for it from now on."""
    entrant = _organized(request, entrant_id)
    amendments.set_players(entrant=entrant, user=caller(request), players=body.players)
    return _as_now(entrant)


def _penalty_json(penalty: Penalty) -> Json:
    return {
        "id": str(penalty.pk),
        "entrant": penalty.entrant_id,
        "player": penalty.player.name if penalty.player else None,
        "points": penalty.points,
        "reason": penalty.reason,
        "round": penalty.round_number,
    }


@router.get(TOURNAMENT + "/penalties", response=list[PenaltyOut])
def list_penalties(request: HttpRequest, tournament_id: str) -> list[Json]:
    snapshot = Snapshot(tournament_for(caller(request), tournament_id, Role.VIEWER))
    return [_penalty_json(penalty) for penalty in snapshot.penalties]


@router.post(ENTRANT + "/penalties", response={201: PenaltyOut})
def penalise(request: HttpRequest, entrant_id: str, body: PenaltyIn) -> Json:
    """With no points it is a warning."""
    entrant = _organized(request, entrant_id)
    penalty = penalties.penalise(entrant=entrant, user=caller(request), **body.model_dump())
    return _penalty_json(penalty)


@router.delete(ENTRANT + "/penalties/{penalty_id}", response=EntrantOut)
def lift_penalty(
    request: HttpRequest, entrant_id: str, penalty_id: int, void_later: bool = False
) -> Json:
    entrant = _organized(request, entrant_id)
    penalty = fetch(entrant.penalties.all(), pk=penalty_id)
    penalties.lift_penalty(penalty=penalty, user=caller(request), void_later=void_later)
    return _as_now(entrant)


@router.post(TOURNAMENT + "/rounds/{number}/swap", response=RoundOut)
def swap(request: HttpRequest, tournament_id: str, number: int, body: Swap) -> Json:
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    swaps.swap_entrants(
        tournament=tournament,
        user=caller(request),
        number=number,
        first=body.entrants[0],
        second=body.entrants[1],
        void_later=body.void_later,
    )
    return round_json(tournament, number)


@router.put(TOURNAMENT + "/length", response=TournamentOut)
def set_length(request: HttpRequest, tournament_id: str, body: Length) -> Json:
    """The current stage's rounds; or its games for each player, where it was asked for so."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    length.set_length(tournament=tournament, user=caller(request), length=body.rounds)
    return tournament_json(request, tournament)


@router.post(TOURNAMENT + "/close", response=TournamentOut)
def close(request: HttpRequest, tournament_id: str) -> Json:
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    length.close_tournament(tournament=tournament, user=caller(request))
    return tournament_json(request, tournament)


@router.post(TOURNAMENT + "/reopen", response=TournamentOut)
def reopen(request: HttpRequest, tournament_id: str) -> Json:
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    length.reopen_tournament(tournament=tournament, user=caller(request))
    return tournament_json(request, tournament)
