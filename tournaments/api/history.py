"""A tournament's history, and restoring from it."""

import datetime
from typing import Annotated, Literal

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from scoring.access import not_found
from scoring.api.base import Body, caller
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.api.answers import Json, round_json
from tournaments.api.schemas import RoundOut
from tournaments.queries import history
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play.restoring import restore_change

router = Router(tags=["history"])

HISTORY = "/tournaments/{tournament_id}/history"
# All that its column holds.
MAX_ROUND = 32767


class ScoreOut(BaseModel):
    totals: list[int]
    finished: bool
    winner: int | None
    timed: bool
    absent: list[int]


class ChangeOut(BaseModel):
    id: int
    at: datetime.datetime
    user: str | None
    action: str
    text: str
    reason: str
    round: int | None
    table: int | None
    sides: list[str]
    game: str | None
    before: ScoreOut | None
    after: ScoreOut | None
    voided: bool
    restorable: bool


class HistoryOut(BaseModel):
    count: int
    pages: int
    changes: list[ChangeOut]


class RestoreIn(Body):
    reason: str = ""
    game: str = ""
    revision: int | None = None
    void_later: bool = False


@router.get(HISTORY, response=HistoryOut)
def read_history(
    request: HttpRequest,
    tournament_id: str,
    show: Literal["all", "corrections", "results", "substitutions", "decisions"] = "all",
    round: Annotated[int, Field(ge=1, le=MAX_ROUND)] | None = None,
    page: int = 1,
) -> Json:
    """The latest first, 50 to a page."""
    tournament = tournament_for(caller(request), tournament_id, Role.SECRETARY)
    pages = Paginator(history.changes_of(tournament, show, round), history.PAGE_SIZE)
    try:
        entries = history.entries(Snapshot(tournament), pages.page(page))
    except InvalidPage:
        raise not_found() from None
    return {"count": pages.count, "pages": pages.num_pages, "changes": [*map(_json, entries)]}


@router.post(HISTORY + "/{change_id}/restore", response=RoundOut)
def restore(request: HttpRequest, tournament_id: str, change_id: int, body: RestoreIn) -> Json:
    """Puts the game back as it was before that change, and answers with its round."""
    tournament = tournament_for(caller(request), tournament_id, Role.SECRETARY)
    how = body.model_dump(exclude={"game"})
    round = restore_change(
        tournament, caller(request), change_id=change_id, game_id=body.game, **how
    )
    return round_json(tournament, round.number)


def _json(entry: history.HistoryLine) -> Json:
    change, place = entry.change, entry.place
    return vars(change) | {
        "at": timezone.localtime(change.at),
        "user": change.who or None,
        "text": entry.sentence,
        "round": place.round if place else change.values.get("round"),
        "table": place.table if place else None,
        "sides": place.sides if place else [],
        "game": change.game_id,
        "voided": entry.voided,
        "restorable": entry.earlier is not None,
    }
