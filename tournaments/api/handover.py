"""Taking an event to a laptop, and back."""

import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema

from scoring.api.base import Body, caller
from scoring.views.links import own_base
from tournaments.api.answers import Json, organized
from tournaments.models import Handover, Tournament
from tournaments.queries.handovers import handover_of, stay_of
from tournaments.services.handover import lending, returning
from tournaments.wording.handover import refusal

router = Router(tags=["laptop"])

HANDOVER = "/tournaments/{tournament_id}/handover"


class HandoverIn(Body):
    place: str = ""


class HandoverLink(Schema):
    link: str
    expires_at: datetime.datetime


class Trouble(Schema):
    cause: str
    message: str


class HandoverOut(Schema):
    phase: Literal["here", "away", "held", "leaving", "returned", "reclaimed"]
    through_at: datetime.datetime | None
    has_unsent: bool
    trouble: Trouble | None
    players_to_check: int


def _state(tournament: Tournament) -> Json:
    tournament.refresh_from_db()
    stay = stay_of(tournament)
    refused = refusal(stay.loan.trouble) if stay.loan and stay.loan.trouble else None
    return {
        "phase": stay.phase,
        "through_at": stay.loan.through_at if stay.loan else tournament.heard_at,
        "has_unsent": stay.has_unsent,
        "trouble": refused and {"cause": refused.cause, "message": refused.message},
        "players_to_check": stay.players_to_check,
    }


@router.post(HANDOVER, response={201: HandoverLink})
def make_link(request: HttpRequest, tournament_id: str, body: HandoverIn) -> Json:
    """A one-time link for `doblenueve take`. Until it is used, the event stays here."""
    tournament = organized(request, tournament_id)
    link = lending.make_link(tournament, caller(request), base=own_base(request), place=body.place)
    offered = handover_of(tournament, Handover.State.OFFERED)
    return {"link": link, "expires_at": offered and offered.expires_at}


@router.get(HANDOVER, response=HandoverOut)
def handover_state(request: HttpRequest, tournament_id: str) -> Json:
    """On the server the phase is `here` or `away`. The other four are a laptop's."""
    return _state(organized(request, tournament_id))


@router.delete(HANDOVER, response=HandoverOut)
def revoke(request: HttpRequest, tournament_id: str) -> Json:
    """On the server: revokes the link or the laptop's key. The event is back as last received."""
    tournament = organized(request, tournament_id)
    if not lending.reclaim(tournament, caller(request)):
        lending.withdraw_link(tournament, caller(request))
    return _state(tournament)


@router.post("/tournaments/{tournament_id}/give-back", response=HandoverOut)
def give_back(request: HttpRequest, tournament_id: str) -> Json:
    """On the laptop. The phase is `leaving` until the server has answered."""
    returning.give_back(tournament := organized(request, tournament_id), caller(request))
    return _state(tournament)
