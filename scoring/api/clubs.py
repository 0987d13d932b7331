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
    """`name` is unique in the club: where `own_name` is shared, it carries a mark."""

    id: str
    name: str
    nickname: str
    own_name: str
    licence: str
    home_club: str


class NewPlayer(Body):
    name: str
    nickname: str = ""
    licence: str = ""
    home_club: str = ""
    namesake: bool = False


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
    """`search` looks in names, nicknames and licences, whatever their accents and case."""
    club = club_for(caller(request), club_id, Role.VIEWER)
    return list(players.search_players(club=club, text=search))


@router.post("/clubs/{club_id}/players", response={201: PlayerOut})
def add_player(request: HttpRequest, club_id: str, body: NewPlayer) -> Status[Player]:
    """A name that the club has answers 409, unless `namesake` says that this is another person."""
    club = club_for(caller(request), club_id, Role.SECRETARY)
    return Status(201, players.add_player(club=club, user=caller(request), **body.model_dump()))
