"""What can go wrong on the day, each as an ordinary request."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from scoring.access import fetch
from scoring.api.base import Body, caller
from scoring.api.players import PlayerRef, names_of
from scoring.models import Role
from tournaments.access import entrant_for
from tournaments.api.answers import (
    Json,
    changed,
    entrants_json,
    organized,
    round_json,
    seen,
    tournament_json,
)
from tournaments.api.schemas import EntrantOut, RoundOut, TournamentOut
from tournaments.engine.discipline import Card
from tournaments.models import Entrant
from tournaments.queries.fouls import Foul, foul_after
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
    number: int | None = None


class Players(Body):
    players: Annotated[list[PlayerRef], Field(max_length=MAX_SQUAD)]


class PenaltyIn(Body):
    points: int = 0
    reason: str
    player: PlayerRef = ""
    game: str | None = None
    key: str = ""
    void_later: bool = False


class PenaltyOut(Schema):
    id: str
    entrant: str
    player: str | None = None
    points: int
    reason: str
    round: int
    game: str | None
    lapsed: bool
    card: Card | None
    expels: bool


class Swap(Body):
    entrants: Annotated[list[str], Field(min_length=2, max_length=2)]
    void_later: bool = False


class Length(Body):
    rounds: int


def _organized(request: HttpRequest, entrant_id: str) -> Entrant:
    return entrant_for(caller(request), entrant_id, Role.ORGANIZER)


def _amend(
    request: HttpRequest, entrant_id: str, service: Callable[..., None], *args: Any, **more: Any
) -> Json:
    entrant = _organized(request, entrant_id)
    service(entrant, caller(request), *args, **more)
    return _as_now(entrant)


def _as_now(entrant: Entrant) -> Json:
    tournament = entrant.tournament
    return entrants_json(tournament, [fetch(tournament.entrants.all(), pk=entrant.pk)])[0]


@router.post(ENTRANT + "/withdraw", response=EntrantOut)
def withdraw(request: HttpRequest, entrant_id: str, body: Withdrawal) -> Json:
    return _amend(request, entrant_id, attendance.withdraw, **body.model_dump())


@router.post(ENTRANT + "/return", response=EntrantOut)
def bring_back(request: HttpRequest, entrant_id: str, body: Return) -> Json:
    return _amend(request, entrant_id, attendance.bring_back, **body.model_dump())


@router.api_operation(["POST", "DELETE"], ENTRANT + "/sit-out", response=EntrantOut)
def sit_out(request: HttpRequest, entrant_id: str) -> Json:
    """For the next round. DELETE calls it off."""
    return _amend(request, entrant_id, attendance.sit_out, away=request.method == "POST")


@router.api_operation(["POST", "DELETE"], ENTRANT + "/check-in", response=EntrantOut)
def check_in(request: HttpRequest, entrant_id: str) -> Json:
    entrant = entrant_for(caller(request), entrant_id, Role.SECRETARY)
    attendance.check_in(entrant, caller(request), present=request.method == "POST")
    return _as_now(entrant)


@router.post(TOURNAMENT + "/check-in/close", response=list[EntrantOut])
def close_check_in(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Withdraws all who have not checked in."""
    tournament = organized(request, tournament_id)
    attendance.close_check_in(tournament, caller(request))
    return entrants_json(tournament, tournament.entrants.all())


@router.patch(ENTRANT, response=EntrantOut)
def edit_entrant(request: HttpRequest, entrant_id: str, body: Amendment) -> Json:
    entrant = _organized(request, entrant_id)
    values = {name: getattr(entrant, name) for name in Amendment.model_fields}
    values |= body.model_dump(exclude_unset=True)
    amendments.edit_entrant(entrant, caller(request), **values)
    return _as_now(entrant)


@router.delete(ENTRANT, response=TournamentOut)
def remove_entrant(request: HttpRequest, entrant_id: str) -> Json:
    entrant = _organized(request, entrant_id)
    entries.remove_entrant(entrant, caller(request))
    return tournament_json(request, entrant.tournament)


@router.put(ENTRANT + "/players", response=EntrantOut)
def set_players(request: HttpRequest, entrant_id: str, body: Players) -> Json:
    """Who plays for it from now on."""
    players = names_of(_organized(request, entrant_id).tournament.club, body.players)
    return _amend(request, entrant_id, amendments.set_players, players=players)


@router.get(TOURNAMENT + "/penalties", response=list[PenaltyOut])
def list_penalties(request: HttpRequest, tournament_id: str) -> list[Json]:
    return [_penalty_json(foul) for foul in seen(request, tournament_id, Role.VIEWER).fouls]


@router.post(ENTRANT + "/penalties", response={201: PenaltyOut})
def penalise(request: HttpRequest, entrant_id: str, body: PenaltyIn) -> Json:
    """With no points it is a warning. With `game` they come off that game, before it is decided."""
    entrant = _organized(request, entrant_id)
    [player] = names_of(entrant.tournament.club, [body.player], "player")
    terms = body.model_dump(exclude={"player"})
    penalty = penalties.penalise(entrant, caller(request), player=player, **terms)
    earlier = entrant.penalties.filter(pk__lt=penalty.pk)
    return _penalty_json(foul_after(earlier, penalty, entrant.tournament.discipline))


def _penalty_json(foul: Foul) -> Json:
    penalty = foul.penalty
    return {
        "id": str(penalty.pk),
        "entrant": penalty.entrant_id,
        "player": penalty.player.name if penalty.player else None,
        "points": penalty.points,
        "reason": penalty.reason,
        "round": penalty.round_number,
        "game": penalty.game_id,
        "lapsed": penalty.lapsed,
        "card": foul.brings.card,
        "expels": foul.brings.expels,
    }


@router.delete(ENTRANT + "/penalties/{penalty_id}", response=EntrantOut)
def lift_penalty(
    request: HttpRequest, entrant_id: str, penalty_id: int, void_later: bool = False
) -> Json:
    return _amend(request, entrant_id, penalties.lift_penalty, penalty_id, void_later)


@router.post(TOURNAMENT + "/rounds/{number}/swap", response=RoundOut)
def swap(request: HttpRequest, tournament_id: str, number: int, body: Swap) -> Json:
    tournament, user = organized(request, tournament_id), caller(request)
    first, second = body.entrants
    swaps.swap_entrants(tournament, user, number, first, second, body.void_later)
    return round_json(tournament, number)


@router.put(TOURNAMENT + "/length", response=TournamentOut)
def set_length(request: HttpRequest, tournament_id: str, body: Length) -> Json:
    """The current stage's rounds; or its games for each player, where it was asked for so."""
    return changed(request, tournament_id, length.set_length, rounds=body.rounds)


@router.post(TOURNAMENT + "/close", response=TournamentOut)
def close(request: HttpRequest, tournament_id: str) -> Json:
    return changed(request, tournament_id, length.close_tournament)


@router.post(TOURNAMENT + "/reopen", response=TournamentOut)
def reopen(request: HttpRequest, tournament_id: str) -> Json:
    return changed(request, tournament_id, length.reopen_tournament)
