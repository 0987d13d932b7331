from itertools import islice
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router

from scoring.access import club_for
from scoring.api.base import Why, caller, rules_given
from scoring.api.players import names_of
from scoring.errors import BadInput
from scoring.models import Role
from tournaments.access import match_for, tournament_for
from tournaments.api import answers, schemas
from tournaments.api.answers import Json, changed, organized, round_json, seen, tournament_json
from tournaments.engine.clubs import rank_clubs
from tournaments.engine.discipline import Discipline
from tournaments.engine.plan import Plan
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.importing.pasted import NewEntrant
from tournaments.queries.drafts import draft
from tournaments.queries.qualifiers import open_ties, standing_settlements
from tournaments.queries.rounds import stage_numbered
from tournaments.queries.settings import Settings
from tournaments.services.entrants import entries
from tournaments.services.entrants.lineups import set_lineup
from tournaments.services.event.settings import create_tournament as create
from tournaments.services.play import rounds, ties

router = Router(tags=["tournaments"])

ONE = "/tournaments/{tournament_id}"


@router.post("/clubs/{club_id}/tournaments", response={201: schemas.TournamentOut})
def create_tournament(request: HttpRequest, club_id: str, body: schemas.TournamentIn) -> Json:
    club, user = club_for(caller(request), club_id, Role.ORGANIZER), caller(request)
    settings = Settings(
        name=body.name,
        rules=rules_given(club, body.rules),
        plans=tuple(_plan(stage.model_dump(exclude_none=True)) for stage in body.stages),
        kind=body.entrants,
        system=_system(body),
        draws_allowed=body.draws,
        tables=body.tables,
        date=body.date,
        round_minutes=body.round_minutes,
        warning_minutes=body.warning_minutes,
        one_more_hand=body.one_more_hand,
        discipline=Discipline(tuple(sorted(set(body.sanctions))), body.card_at, body.expel_at),
    )
    return tournament_json(request, create(club=club, user=user, settings=settings, seed=body.seed))


def _plan(options: Json) -> Plan:
    """To give the consolation a size is to ask for one."""
    asked: Json = {"consolation": "consolation_size" in options}
    return Plan(**asked | options)


def _system(body: schemas.TournamentIn) -> PointSystem:
    sequences: dict[str, Any] = {
        name: tuple(value)
        for name in ("match_points", "bye", "forfeit_win", "forfeit_loss", "forfeit_games")
        if (value := getattr(body, name))
    }
    return PointSystem(
        criteria=tuple(body.tiebreaks),
        pollona_match_points=body.pollona_match_points,
        game_points=GamePoints(**body.game_points.model_dump()),
        capped=body.capped,
        club_best=body.club_best,
        match_points_per_game=body.match_points_per_game,
        narrow_loss_points=body.narrow_loss_points,
        **sequences,
    )


@router.get(ONE, response=schemas.TournamentOut)
def read_tournament(request: HttpRequest, tournament_id: str) -> Json:
    return tournament_json(request, tournament_for(caller(request), tournament_id))


@router.get(ONE + "/entrants", response=list[schemas.EntrantOut])
def list_entrants(request: HttpRequest, tournament_id: str) -> list[Json]:
    tournament = tournament_for(caller(request), tournament_id)
    return answers.entrants_json(tournament, tournament.entrants.all())


@router.post(ONE + "/entrants", response={201: list[schemas.EntrantOut]})
def add_entrants(
    request: HttpRequest, tournament_id: str, body: list[schemas.EntrantIn], missed: str = "loss"
) -> list[Json]:
    """In seeding order. `missed` is what a late entrant's missed rounds count as."""
    tournament = organized(request, tournament_id)
    names = iter(names_of(tournament.club, (ref for e in body for ref in e.players), "entrants"))
    new = [
        NewEntrant(
            e.name, tuple(islice(names, len(e.players))), e.club or "", None, e.number, e.venue
        )
        for e in body
    ]
    added = entries.add_entrants(tournament, caller(request), entrants=new, missed=missed)
    return answers.entrants_json(tournament, added)


@router.get(ONE + "/draft", response=schemas.DraftOut)
def read_draft(request: HttpRequest, tournament_id: str) -> Json:
    """The round that would be drawn now. Nothing is stored."""
    snapshot = seen(request, tournament_id, Role.ORGANIZER)
    return answers.draft_json(snapshot, draft(snapshot))


@router.post(ONE + "/rounds", response={201: schemas.RoundOut})
def publish_round(request: HttpRequest, tournament_id: str, body: schemas.RoundIn) -> Json:
    tournament = organized(request, tournament_id)
    how = body.model_dump(include={"number", "target", "best_of"})
    if body.matches is not None:
        how["manual"] = rounds.Manual([list(map(tuple, m.sides)) for m in body.matches], body.byes)
    elif body.byes:
        raise BadInput(_("To choose the byes, give the matches too."), "matches")
    round = rounds.publish_round(tournament, caller(request), seen=body.fingerprint, **how)
    return round_json(tournament, round.number)


@router.get(ONE + "/rounds/{number}", response=schemas.RoundOut)
def read_round(request: HttpRequest, tournament_id: str, number: int) -> Json:
    return round_json(tournament_for(caller(request), tournament_id), number)


@router.post(ONE + "/rounds/{number}/matches", response={201: schemas.RoundOut})
def add_match(request: HttpRequest, tournament_id: str, number: int, body: schemas.MatchIn) -> Json:
    """One more table in a published round, for entrants who have none in it."""
    tournament, sides = organized(request, tournament_id), list(map(tuple, body.sides))
    rounds.add_match(tournament, caller(request), number=number, sides=sides)
    return round_json(tournament, number)


@router.delete(ONE + "/rounds/{number}", response=schemas.RoundOut)
def take_back_round(
    request: HttpRequest, tournament_id: str, number: int, reason: str = ""
) -> Json:
    """Answers with the round as it was."""
    tournament = organized(request, tournament_id)
    round = round_json(tournament, number)
    rounds.take_back_round(tournament, caller(request), number=number, reason=reason)
    return round


@router.get(ONE + "/schedule", response=schemas.ScheduleOut)
def read_schedule(request: HttpRequest, tournament_id: str) -> Json:
    """The round in play, and the phase of every round, match and game."""
    return answers.schedule_json(seen(request, tournament_id))


@router.get(ONE + "/standings", response=list[schemas.RowOut])
def read_standings(
    request: HttpRequest, tournament_id: str, stage: int | None = None
) -> list[Json]:
    snapshot = seen(request, tournament_id)
    shown = stage_numbered(snapshot, stage) or snapshot.current
    return answers.rows_json(snapshot, shown)


@router.get(ONE + "/clubs", response=list[schemas.ClubRowOut])
def rank_the_clubs(request: HttpRequest, tournament_id: str, stage: int = 1) -> list[Json]:
    snapshot = seen(request, tournament_id)
    shown = stage_numbered(snapshot, stage) or snapshot.current
    rows = rank_clubs(snapshot.facts(shown), snapshot.table(shown), snapshot.system.club_best)
    return [answers.club_row_json(snapshot, row) for row in rows]


@router.put("/matches/{match_id}/lineup", response=schemas.RoundOut)
def put_lineup(request: HttpRequest, match_id: str, body: schemas.LineupIn) -> Json:
    """Who sits for one entrant in this match alone, table by table."""
    match = match_for(caller(request), match_id, Role.SECRETARY)
    players = names_of(match.tournament.club, body.players)
    set_lineup(match=match, user=caller(request), entrant_id=body.entrant, players=players)
    return round_json(match.tournament, match.round.number)


@router.get(ONE + "/ties", response=list[schemas.TieOut])
def list_ties(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Those that decide who goes on, or who wins."""
    snapshot = seen(request, tournament_id)
    return [{"stage": stage.number, **vars(tie)} for stage, tie in open_ties(snapshot)]


@router.get(ONE + "/settlements", response=list[schemas.SettlementOut])
def list_settlements(request: HttpRequest, tournament_id: str) -> list[Json]:
    """Ties settled by a lot or in the hall."""
    settled = standing_settlements(seen(request, tournament_id))
    return [{"id": str(each.pk), "method": each.method, "order": each.entrants} for each in settled]


@router.delete(ONE + "/settlements/{int:settlement_id}", response=schemas.TournamentOut)
def unsettle_tie(
    request: HttpRequest, tournament_id: str, settlement_id: int, why: Query[Why]
) -> Json:
    """Opens the tie again. It needs a `reason`."""
    return changed(
        request, tournament_id, ties.unsettle_tie, settlement=settlement_id, **why.dict()
    )


@router.post(ONE + "/ties", response=schemas.TournamentOut)
def settle_tie(request: HttpRequest, tournament_id: str, body: schemas.TieIn) -> Json:
    """Draws the lot or sets the play-off; with `order`, records one held in the hall."""
    how = body.model_dump(exclude={"order"})
    if body.order:
        how |= {"entrants": body.order, "in_order": True}
    return changed(request, tournament_id, ties.settle_tie, **how)
