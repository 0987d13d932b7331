"""The round clock. Each route answers with the round."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Router

from scoring.api.base import Body, caller
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.api.answers import Json, round_json
from tournaments.api.schemas import RoundOut
from tournaments.services.play import clock

router = Router(tags=["clock"])

CLOCK = "/tournaments/{tournament_id}/rounds/{number}/clock"


class ClockStart(Body):
    minutes: int | None = None
    one_more_hand: bool | None = None


class ExtraTime(Body):
    minutes: int


def _work(
    request: HttpRequest, tournament_id: str, number: int, service: Callable[..., None], **more: Any
) -> Json:
    tournament = tournament_for(caller(request), tournament_id, Role.SECRETARY)
    service(tournament, caller(request), number=number, **more)
    return round_json(tournament, number)


@router.post(CLOCK + "/start", response=RoundOut)
def start_clock(request: HttpRequest, tournament_id: str, number: int, body: ClockStart) -> Json:
    """What is left out is as it was the last time."""
    return _work(request, tournament_id, number, clock.start_clock, **body.model_dump())


@router.post(CLOCK + "/pause", response=RoundOut)
def pause_clock(request: HttpRequest, tournament_id: str, number: int) -> Json:
    return _work(request, tournament_id, number, clock.pause_clock)


@router.post(CLOCK + "/resume", response=RoundOut)
def resume_clock(request: HttpRequest, tournament_id: str, number: int) -> Json:
    return _work(request, tournament_id, number, clock.resume_clock)


@router.post(CLOCK + "/extra", response=RoundOut)
def add_time(request: HttpRequest, tournament_id: str, number: int, body: ExtraTime) -> Json:
    return _work(request, tournament_id, number, clock.add_time, minutes=body.minutes)


@router.post(CLOCK + "/stop", response=RoundOut)
def stop_clock(request: HttpRequest, tournament_id: str, number: int) -> Json:
    """The round goes on with no time limit."""
    return _work(request, tournament_id, number, clock.stop_clock)
