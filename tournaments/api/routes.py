from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from scoring.access import club_for
from scoring.api.base import caller
from scoring.engine.codec import read_rules
from scoring.errors import BadInput
from scoring.models import Role
from scoring.services.house_rules import rules_for
from tournaments.access import match_for, tournament_for
from tournaments.api import schemas
from tournaments.api.answers import (
    Json,
    club_row_json,
    draft_json,
    entrants_json,
    round_json,
    row_json,
    schedule_json,
    tournament_json,
)
from tournaments.engine.clubs import rank_clubs
from tournaments.engine.plan import Plan
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.importing.new_entrant import NewEntrant
from tournaments.queries.drafts import draft
from tournaments.queries.qualifiers import open_ties, standing_settlements
from tournaments.queries.rounds import stage_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants import entries
from tournaments.services.entrants.lineups import set_lineup
from tournaments.services.event import settings as tournaments
from tournaments.services.play import rounds, ties
from tournaments.wording import refusing

router = Router(tags=["tournaments"])

ONE = "/tournaments/{tournament_id}"


@router.post("/clubs/{club_id}/tournaments", response={201: schemas.TournamentOut})
def create_tournament(request: HttpRequest, club_id: str, body: schemas.TournamentIn) -> Json:
    club = club_for(caller(request), club_id, Role.ORGANIZER)
    with refusing():
        rules = (
            rules_for(club, club.default_rules) if body.rules is None else read_rules(body.rules)
        )
    settings = tournaments.Settings(
        name=body.name,
        rules=rules,
        plans=tuple(Plan(**stage.model_dump(exclude_none=True)) for stage in body.stages),
        kind=body.entrants,
        system=_system(body),
        draws_allowed=body.draws,
        tables=body.tables,
        date=body.date,
    )
    tournament = tournaments.create_tournament(
        club=club, user=caller(request), settings=settings, seed=body.seed
    )
    return tournament_json(request, tournament)


def _system(body: schemas.TournamentIn) -> PointSystem:
    sequences: dict[str, Any] = {
        name: tuple(value)
        for name in ("match_points", "bye", "forfeit_win", "forfeit_loss")
        if (value := getattr(body, name))
    }
    return PointSystem(
        criteria=tuple(body.tiebreaks),
        pollona_match_points=body.pollona_match_points,
        game_points=GamePoints(**body.game_points.model_dump()),
        capped=body.capped,
        club_best=body.club_best,
        **sequences,
    )


@router.get(ONE, response=schemas.TournamentOut)
def read_tournament(request: HttpRequest, tournament_id: str) -> Json:
    return tournament_json(request, tournament_for(caller(request), tournament_id))


@router.get(ONE + "/entrants", response=list[schemas.EntrantOut])
def list_entrants(request: HttpRequest, tournament_id: str) -> list[Json]:
    tournament = tournament_for(caller(request), tournament_id)
    return entrants_json(tournament, tournament.entrants.all())


@router.post(ONE + "/entrants", response={201: list[schemas.EntrantOut]})
def add_entrants(
    request: HttpRequest, tournament_id: str, body: list[schemas.EntrantIn], missed: str = "loss"
) -> list[Json]:
    """In seeding order. `missed` is what a late entrant's missed rounds count as."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    new = [NewEntrant(e.name, tuple(e.players), e.club or "") for e in body]
    added = entries.add_entrants(
        tournament=tournament, user=caller(request), entrants=new, missed=missed
    )
    return entrants_json(tournament, added)


@router.get(ONE + "/draft", response=schemas.DraftOut)
def read_draft(request: HttpRequest, tournament_id: str) -> Json:
    """The round that would be drawn now. Nothing is stored."""
    snapshot = Snapshot(tournament_for(caller(request), tournament_id, Role.ORGANIZER))
    return draft_json(snapshot, draft(snapshot))


@router.post(ONE + "/rounds", response={201: schemas.RoundOut})
def publish_round(request: HttpRequest, tournament_id: str, body: schemas.RoundIn) -> Json:
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    manual = None
    if body.matches is not None:
        manual = rounds.Manual([list(map(tuple, m.sides)) for m in body.matches], body.byes)
    elif body.byes:
        raise BadInput(_("To choose the byes, give the matches too."), "matches")
    round = rounds.publish_round(
        tournament=tournament,
        user=caller(request),
        number=body.number,
        manual=manual,
        target=body.target,
        best_of=body.best_of,
        seen=body.fingerprint,
    )
    return round_json(tournament, round.number)


@router.get(ONE + "/rounds/{number}", response=schemas.RoundOut)
def read_round(request: HttpRequest, tournament_id: str, number: int) -> Json:
    return round_json(tournament_for(caller(request), tournament_id), number)


@router.post(ONE + "/rounds/{number}/matches", response={201: schemas.RoundOut})
def add_match(request: HttpRequest, tournament_id: str, number: int, body: schemas.MatchIn) -> Json:
    """One more table in a published round, for entrants who have none in it."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    sides = list(map(tuple, body.sides))
    rounds.add_match(tournament=tournament, user=caller(request), number=number, sides=sides)
    return round_json(tournament, number)


@router.delete(ONE + "/rounds/{number}", response=schemas.RoundOut)
def take_back_round(
    request: HttpRequest, tournament_id: str, number: int, reason: str = ""
) -> Json:
    """Answers with the round as it was."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    round = round_json(tournament, number)
    rounds.take_back_round(
        tournament=tournament, user=caller(request), number=number, reason=reason
    )
    return round


@router.get(ONE + "/schedule", response=schemas.ScheduleOut)
def read_schedule(request: HttpRequest, tournament_id: str) -> Json:
    """The round in play, and the phase of every round, match and game."""
    return schedule_json(Snapshot(tournament_for(caller(request), tournament_id)))


@router.get(ONE + "/standings", response=list[schemas.RowOut])
def read_standings(
    request: HttpRequest, tournament_id: str, stage: int | None = None
) -> list[Json]:
    snapshot = Snapshot(tournament_for(caller(request), tournament_id))
    return [
        row_json(snapshot, row)
        for row in snapshot.table(stage_numbered(snapshot, stage) or snapshot.current)
    ]


@router.get(ONE + "/clubs", response=list[schemas.ClubRowOut])
def rank_the_clubs(request: HttpRequest, tournament_id: str, stage: int = 1) -> list[Json]:
    snapshot = Snapshot(tournament_for(caller(request), tournament_id))
    shown = stage_numbered(snapshot, stage) or snapshot.current
    rows = rank_clubs(snapshot.facts(shown), snapshot.table(shown), snapshot.system.club_best)
    return [club_row_json(snapshot, row) for row in rows]


@router.put("/matches/{match_id}/lineup", response=schemas.RoundOut)
def put_lineup(request: HttpRequest, match_id: str, body: schemas.LineupIn) -> Json:
    """Who sits for one entrant in this match alone, table by table."""
    match = match_for(caller(request), match_id, Role.SECRETARY)
    set_lineup(match=match, user=caller(request), entrant_id=body.entrant, players=body.players)
    return round_json(match.tournament, match.round.number)


@router.get(ONE + "/ties", response=list[schemas.TieOut])
def list_ties(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Those that decide who goes on, or who wins."""
    snapshot = Snapshot(tournament_for(caller(request), tournament_id))
    return [{"stage": stage.number, **vars(tie)} for stage, tie in open_ties(snapshot)]


@router.get(ONE + "/settlements", response=list[schemas.SettlementOut])
def list_settlements(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Ties settled by a lot or in the hall."""
    snapshot = Snapshot(tournament_for(caller(request), tournament_id))
    return [
        {"id": str(each.pk), "method": each.method, "order": each.entrants}
        for each in standing_settlements(snapshot)
    ]


@router.delete(ONE + "/settlements/{int:settlement_id}", response=schemas.TournamentOut)
def unsettle_tie(
    request: HttpRequest,
    tournament_id: str,
    settlement_id: int,
    reason: str = "",
    void_later: bool = False,
) -> Json:
    """Opens the tie again. It needs a `reason`."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    ties.unsettle_tie(
        tournament=tournament,
        user=caller(request),
        settlement_id=settlement_id,
        reason=reason,
        void_later=void_later,
    )
    return tournament_json(request, tournament)


@router.post(ONE + "/ties", response=schemas.TournamentOut)
def settle_tie(request: HttpRequest, tournament_id: str, body: schemas.TieIn) -> Json:
    """Draws the lot or sets the play-off; with `order`, records one held in the hall."""
    tournament = tournament_for(caller(request), tournament_id, Role.ORGANIZER)
    ties.settle_tie(
        tournament=tournament,
        user=caller(request),
        method=body.method,
        entrants=body.order or body.entrants,
        in_order=bool(body.order),
        void_later=body.void_later,
    )
    return tournament_json(request, tournament)
