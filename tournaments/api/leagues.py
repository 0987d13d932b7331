"""Match cards, a match's own day and place, and a league's calendar."""

import datetime
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import Field

from scoring.api.base import Body, Why, caller
from scoring.api.players import PlayerRef, names_of
from scoring.errors import BadInput
from scoring.models import Role
from tournaments.access import league_for, match_for
from tournaments.api.answers import Json, round_json
from tournaments.api.schemas import Credit, MatchOut
from tournaments.engine.cards import Card, Line
from tournaments.engine.plan import MAX_CARD, MAX_ROUNDS
from tournaments.models import Match
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.services.league.calendar import make_calendar
from tournaments.services.play.cards import enter_card
from tournaments.services.play.fixtures import move_match

router = Router(tags=["leagues"])

Day = Annotated[datetime.date, Field(strict=False)]
Hour = Annotated[datetime.time, Field(strict=False)]
Lineup = Annotated[list[PlayerRef], Field(max_length=2 * MAX_CARD + 2)]


class CardIn(Body):
    games: Credit | None = None
    winners: Annotated[list[Literal[1, 2]], Field(min_length=1, max_length=MAX_CARD + 1)] | None = (
        None
    )
    forfeit: Annotated[list[int], Field(min_length=1, max_length=2)] | None = None
    lineups: Annotated[list[Lineup], Field(min_length=2, max_length=2)] | None = None
    reason: str = ""
    void_later: bool = False


class MoveIn(Body):
    date: Day | None = None
    hour: Hour | None = None
    venue: str | None = None
    postponed: bool = False


class CalendarIn(Body):
    first_day: Day
    weekday: Annotated[int, Field(ge=1, le=7)] | None = None
    hour: Hour | None = None
    days_off: Annotated[list[Day], Field(max_length=MAX_ROUNDS)] = []


def _match_json(match: Match) -> Json:
    match.round.refresh_from_db(fields=["number"])
    matches = round_json(match.tournament, match.round.number)["matches"]
    return next(each for each in matches if each["id"] == match.pk)


def _on_the_wall(hour: datetime.time | None) -> datetime.time | None:
    if hour and hour.tzinfo:
        raise BadInput(_("Give the hour on the club's own clock, with no time zone."), "hour")
    return hour


@router.get("/matches/{match_id}", response=MatchOut)
def read_match(request: HttpRequest, match_id: str) -> Json:
    return _match_json(match_for(caller(request), match_id))


@router.put("/matches/{match_id}/card", response=MatchOut)
def put_card(request: HttpRequest, match_id: str, body: CardIn) -> Json:
    """One of `games` (the total), `winners` (game by game) and `forfeit` (the absent sides)."""
    match = match_for(caller(request), match_id, Role.SECRETARY)
    if sum(map(bool, (body.games, body.winners, body.forfeit))) != 1:
        raise BadInput(_("Give one of “games”, “winners” and “forfeit”."), "games")
    club, total = match.tournament.club, body.games
    card = Card(
        (total[0], total[1]) if total else None,
        tuple(map(Line, body.winners or ())),
        tuple(sorted(set(body.forfeit or ()))),
        tuple(tuple(names_of(club, its)) for its in body.lineups) if body.lineups else None,
    )
    enter_card(match, caller(request), card=card, reason=body.reason, void_later=body.void_later)
    return _match_json(match)


@router.delete("/matches/{match_id}/card", response=MatchOut)
def clear_card(request: HttpRequest, match_id: str, why: Query[Why]) -> Json:
    match = match_for(caller(request), match_id, Role.SECRETARY)
    enter_card(match, caller(request), card=Card(), **why.dict())
    return _match_json(match)


@router.patch("/matches/{match_id}", response=MatchOut)
def move(request: HttpRequest, match_id: str, body: MoveIn) -> Json:
    """Only what is given changes. With null it is as usual again."""
    match = match_for(caller(request), match_id, Role.SECRETARY)
    if body.postponed and body.date:
        raise BadInput(_("Give a new date, or postpone it with none, but not both."), "date")
    _on_the_wall(body.hour)
    move_match(match, caller(request), **body.model_dump(exclude_unset=True))
    return _match_json(match)


@router.put("/leagues/{league_id}/calendar", response=dict)
def put_calendar(request: HttpRequest, league_id: str, body: CalendarIn) -> Json:
    """Draws and dates the season. Monday is 1. Answers the nights that clash."""
    league = league_for(caller(request), league_id, Role.ORGANIZER)
    weekday, hour = body.weekday - 1 if body.weekday else None, _on_the_wall(body.hour)
    days = {"first_day": body.first_day, "days_off": body.days_off}
    make_calendar(league, caller(request), weekday=weekday, hour=hour, **days)  # type: ignore[arg-type]
    clashes = [
        {"date": date, "name": name, "matches": [each.match.pk for each in fixtures]}
        for date, name, fixtures in LeagueSnapshot(league).clashes
    ]
    return {"clashes": clashes}
