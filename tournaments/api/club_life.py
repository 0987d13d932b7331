"""A club's tables and ratings, and seeding by them."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from scoring.access import club_for
from scoring.api.base import caller
from tournaments.api.answers import organized
from tournaments.api.schemas import RecordOut
from tournaments.queries.records.seasons import SeasonTables, all_time
from tournaments.queries.records.tables import Line
from tournaments.queries.right_of_way import give_way
from tournaments.services.entrants.entries import seed_by_rating

router = Router(tags=["club life"])


class LineOut(RecordOut):
    place: int | None
    players: list[str]
    days: int
    rating: int | None


class TablesOut(Schema):
    players: list[LineOut]
    pairs: list[LineOut]


@router.get("/clubs/{club_id}/tables", response=TablesOut)
def club_tables(
    request: HttpRequest,
    club_id: str,
    start: datetime.date | None = None,
    end: datetime.date | None = None,
    min_games: int = 1,
) -> dict[str, Any]:
    """Over all time, or from `start` to `end`. A rating is as it is today."""
    season = all_time(club_for(caller(request), club_id))
    season.start, season.end, season.min_games = start or season.start, end or season.end, min_games
    tables = SeasonTables(season)

    def told(line: Line) -> dict[str, Any]:
        give_way()
        snapshot = tables.snapshot
        record = {name: getattr(line.row.tally, name) for name in RecordOut.model_fields}
        players = sorted(snapshot.name((player,)) for player in line.who)
        rating = snapshot.ratings.of(line.who[0]).points if len(line.who) == 1 else None
        return dict(record, place=line.place, players=players, days=line.days, rating=rating)

    return {"players": list(map(told, tables.players)), "pairs": list(map(told, tables.pairs))}


@router.post("/tournaments/{tournament_id}/seed-by-rating", response=dict)
def seed(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """Before the first round."""
    tournament = organized(request, tournament_id)
    seed_by_rating(tournament, caller(request))
    return {}
