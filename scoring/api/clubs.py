from django.http import HttpRequest
from ninja import Router, Schema, Status

from scoring.access import club_for
from scoring.api.base import Body, caller
from scoring.models import Club, Player, Role
from scoring.services import clubs, players

router = Router(tags=["clubs"])


class NewClub(Body):
    name: str
    time_zone: str = clubs.DEFAULT_ZONE
    is_public: bool = True


class ClubOut(Schema):
    id: str
    name: str
    time_zone: str
    is_public: bool


class PlayerOut(Schema):
    id: str
    name: str
    nickname: str


@router.post("/clubs", response={201: ClubOut})
def create_club(request: HttpRequest, body: NewClub) -> Status[Club]:
    """The caller becomes its owner."""
    return Status(201, clubs.create_club(user=caller(request), **body.model_dump()))


@router.get("/clubs", response=list[ClubOut])
def list_clubs(request: HttpRequest) -> list[Club]:
    """The clubs of which the caller is a member."""
    return list(Club.objects.filter(memberships__user=caller(request)).order_by("created_at"))


@router.get("/clubs/{club_id}", response=ClubOut)
def get_club(request: HttpRequest, club_id: str) -> Club:
    return club_for(caller(request), club_id)


@router.get("/clubs/{club_id}/players", response=list[PlayerOut])
def list_players(request: HttpRequest, club_id: str, search: str = "") -> list[Player]:
    """`search` looks in names and nicknames, whatever their accents and case."""
    club = club_for(caller(request), club_id, Role.VIEWER)
    return list(players.search_players(club=club, text=search))
