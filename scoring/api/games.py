"""Games: start one, score it hand by hand or by its result, and correct it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router, Status

from scoring.access import club_for
from scoring.api.base import Why, caller, rules_given
from scoring.api.game_schemas import (
    Correction,
    GameChange,
    GameOut,
    HandIn,
    NewGame,
    ResultIn,
    SheetIn,
    WhyAndWhen,
)
from scoring.api.sheet_bodies import entry_of, heading_of, paper_of, sides_of
from scoring.engine.hand import Entry
from scoring.errors import BadInput
from scoring.models import Game, Role
from scoring.queries.lineup import name_table, seats_of
from scoring.queries.sheet import rules_of, sheet_of
from scoring.services import games, hands, results
from scoring.services.editing import Edit
from scoring.services.quick import open_game
from scoring.services.sheets import Heading, amend_game, enter_game
from scoring.wording import game_as_json, refusing

router = Router(tags=["games"])
Json = dict[str, Any]


@router.post("/clubs/{club_id}/games", response={201: GameOut})
def start_game(request: HttpRequest, club_id: str, body: NewGame) -> Status[Json]:
    """Players are found or created. Without `rules`, the club's own apply. With `hands` or
    `totals` it is a whole sheet, saved all or nothing. The same `key` again makes no other game."""
    user = caller(request)
    club = club_for(user, club_id, Role.SECRETARY)
    rules = rules_given(club, body.rules)
    heading = replace(heading_of(body), sides=sides_of(club, body.sides))
    edit = Edit(user, key=body.key or "")
    game = enter_game(club=club, rules=rules, heading=heading, paper=paper_of(body), edit=edit)
    return Status(201, _told(game))


@router.get("/games/{game_id}", response=GameOut)
def get_game(request: HttpRequest, game_id: str) -> Json:
    return _told(open_game(caller(request), game_id))


@router.patch("/games/{game_id}", response=GameOut)
def change_game(request: HttpRequest, game_id: str, body: GameChange, why: Query[Why]) -> Json:
    """Its day of play and, outside a tournament, its players."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    heading = heading_of(body)
    if body.sides is not None:
        heading = replace(heading, sides=sides_of(games.check_own_seats(game), body.sides))
    return _told(amend_game(game=game, heading=heading, paper=None, edit=edit))


@router.put("/games/{game_id}/sheet", response=GameOut)
def replace_sheet(request: HttpRequest, game_id: str, body: SheetIn, why: Query[Why]) -> Json:
    """Changing a result needs a `reason`; giving bare totals their hands does not."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    if not (paper := paper_of(body, sheet_of(game).lines)):
        raise BadInput(_("Give “hands”, “totals” or both."), "hands")
    return _told(amend_game(game=game, heading=Heading(), paper=paper, edit=edit))


@router.post("/games/{game_id}/hands", response=GameOut)
def add_hand(request: HttpRequest, game_id: str, body: HandIn) -> Json:
    """The same `key` again changes nothing and succeeds."""
    game = _to_score(request, game_id)
    return _told(hands.add_hand(game=game, entry=_entry(body), edit=_edit(request, body)))


@router.put("/games/{game_id}/hands/{int:number}", response=GameOut)
def change_hand(
    request: HttpRequest, game_id: str, number: int, body: HandIn, why: Query[Why]
) -> Json:
    """In a finished game this needs a `reason`."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    return _told(hands.change_hand(game=game, number=number, entry=_entry(body), edit=edit))


@router.delete("/games/{game_id}/hands/{int:number}", response=GameOut)
def delete_hand(
    request: HttpRequest, game_id: str, number: int, body: Correction, why: Query[WhyAndWhen]
) -> Json:
    """In a finished game this needs a `reason`, in the query or in the body."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    return _told(hands.delete_hand(game=game, number=number, edit=edit))


@router.put("/games/{game_id}/result", response=GameOut)
def set_result(request: HttpRequest, game_id: str, body: ResultIn, why: Query[Why]) -> Json:
    """`totals` or `forfeit`. Changing a result needs a `reason`; the same one again does not."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    if body.totals is not None and not body.forfeit:
        return _told(results.set_totals(game=game, totals=body.totals, timed=body.timed, edit=edit))
    if body.forfeit is not None and body.totals is None and not body.timed:
        return _told(results.set_forfeit(game=game, absent=body.forfeit, edit=edit))
    raise BadInput(_("Give either “totals”, which may be “timed”, or “forfeit”."), "totals")


@router.delete("/games/{game_id}/result", response=GameOut)
def clear_result(
    request: HttpRequest, game_id: str, body: Correction, why: Query[WhyAndWhen]
) -> Json:
    """Back to unplayed. A finished game needs a `reason`, in the query or in the body."""
    game, edit = _to_score(request, game_id), _edit(request, body, why)
    return _told(results.clear_result(game=game, edit=edit))


def _to_score(request: HttpRequest, game_id: str) -> Game:
    return open_game(caller(request), game_id, Role.SECRETARY)


def _edit(request: HttpRequest, body: Correction, why: Why | None = None) -> Edit:
    """The body's values come before the query's."""
    given = body.model_dump(include=set(Correction.model_fields), exclude_defaults=True)
    values = (why.dict() if why else {}) | {name: v for name, v in given.items() if v != ""}
    return Edit(caller(request), **values)


def _entry(body: HandIn) -> Entry:
    with refusing():
        return entry_of(body)


def _told(game: Game) -> Json:
    rules, sheet, seats = rules_of(game), sheet_of(game), seats_of(game)
    lineup = name_table(game, rules, seats)
    scored = game_as_json(sheet.state(rules), sides=lineup.sides, seats=lineup.seats)
    # The route's schema picks the fields that it gives.
    return vars(game) | {
        "id": game.reference,
        "date": game.day,
        "url": game.get_absolute_url(),
        "sides": [
            [seat.player.name for seat in seats if seat.side == side]
            for side in range(1, rules.sides + 1)
        ],
        "hands": [
            hand | {"entry": line.entry}
            for hand, line in zip(scored["hands"], sheet.lines, strict=True)
        ],
        "forfeit": game.absent,
    }
