"""Scoring at the table: the choice, the links, and the results that wait."""

from django.http import HttpRequest
from ninja import Router, Schema

from scoring.access import game_for, not_found
from scoring.api.base import Body, caller
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.api.answers import Json, organized, seen
from tournaments.queries.reports import reports_in
from tournaments.queries.rounds import round_numbered
from tournaments.queries.seats import tables_in
from tournaments.services.play import hall, reports

router = Router(tags=["scoring at the table"])


class Choice(Body):
    scoring: str


class Revocation(Body):
    match: str | None = None


class Answer(Body):
    revision: int
    accept: bool = True


class LinkOut(Schema):
    match: str
    table: int | None
    path: str


class ReportOut(Schema):
    game: str
    revision: int
    table: int | None
    totals: list[int]
    disputed: bool
    objection: str


@router.put("/tournaments/{tournament_id}/scoring", response=Choice)
def choose_scoring(request: HttpRequest, tournament_id: str, body: Choice) -> Choice:
    """`desk`, `accept` or `confirm`."""
    tournament = organized(request, tournament_id)
    hall.choose_scoring(tournament, caller(request), scoring=body.scoring)
    return body


@router.get("/tournaments/{tournament_id}/rounds/{number}/links", response=list[LinkOut])
def list_links(request: HttpRequest, tournament_id: str, number: int) -> list[Json]:
    """What the score sheets' QR codes hold. Empty if only the desk enters results."""
    snapshot = seen(request, tournament_id, Role.SECRETARY)
    return [
        {"match": table.match.id, "table": table.number, "path": table.link}
        for table in tables_in(snapshot, round_numbered(snapshot, number))
        if table.link
    ]


@router.post("/tournaments/{tournament_id}/revoke-links", response=dict)
def revoke_links(request: HttpRequest, tournament_id: str, body: Revocation) -> Json:
    """Of one `match`, or of all that are unfinished."""
    tournament = tournament_for(caller(request), tournament_id, Role.SECRETARY)
    hall.revoke_links(tournament, caller(request), match_id=body.match)
    return {}


@router.get("/tournaments/{tournament_id}/reports", response=list[ReportOut])
def list_reports(request: HttpRequest, tournament_id: str) -> list[Json]:
    tournament = tournament_for(caller(request), tournament_id, Role.SECRETARY)
    return [
        vars(report) | {"game": report.game_id, "table": table, "totals": report.sheet["totals"]}
        for report, table, _sides in reports_in(tournament)
    ]


@router.post("/games/{game_id}/report", response=dict)
def answer_report(request: HttpRequest, game_id: str, body: Answer) -> Json:
    """Accepts the result that the table reported; with `accept` false, sends it back."""
    game = game_for(caller(request), game_id, Role.SECRETARY)
    if game.table_link:
        raise not_found()
    answer = reports.accept if body.accept else reports.send_back
    answer(game=game, user=caller(request), revision=body.revision)
    return {}
