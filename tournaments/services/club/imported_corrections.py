"""Correcting the games whose rows were mended in a file, and taking that back."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.errors import BadInput, Problem
from scoring.models import Game, User
from scoring.queries.lineup import seats_of
from scoring.queries.sheet import Sheet, rules_of, sheet_from_json, sheet_of
from scoring.services.days import change_day
from scoring.services.editing import Edit, revise
from scoring.services.games import change_players
from scoring.services.results import set_totals
from tournaments.importing.corrections import Correction
from tournaments.models import Import
from tournaments.services.club.imported_games import written_hands


def correct_games(
    batch: Import, user: User | None, corrections: Sequence[Correction]
) -> list[dict[str, Any]]:
    """Gives, for each, what undoing it takes. Call it inside `writing`."""
    edit = Edit(user, _("Corrected by the file “%(name)s”.") % {"name": batch.name})
    names, ways_back = _names(batch) if corrections else {}, []
    for correction in corrections:
        game = batch.club.games.get(pk=correction.game.id)
        was = _facts(game) | {"game": game.pk, "row": game.origin_row}
        try:
            _correct(game, correction, names, edit)
        except Problem as problem:
            fault = correction.seated[0].where, problem.message
            message = _("Nothing was imported. Mend the file and try again.")
            raise BadInput(message, faults=[fault]) from None
        Game.objects.filter(pk=game.pk).update(origin_row=correction.seated[2])
        game.refresh_from_db()
        ways_back.append(was | {"became": digest(_facts(game))})
    return ways_back


def _correct(game: Game, correction: Correction, names: Mapping[str, str], edit: Edit) -> None:
    (row, sides, _digest), order = correction.seated, correction.order
    if correction.what == "player":
        seated = {player for side in sides for player in side}
        [new] = seated.difference(*correction.game.sides)
        kept = [[names[p if p in seated else new] for p in side] for side in correction.game.sides]
        change_players(game=game, user=edit.user, sides=kept)
    elif row.day and correction.what in ("day", "reading"):
        change_day(game=game, day=row.day, hour=row.hour, edit=edit)
    if row.hands:
        hands = [[points[at] for at in order] for points in row.hands]

        def decide(game: Game, sheet: Sheet) -> Sheet:
            lines, state = written_hands(rules_of(game), hands)
            if not state.finished:
                raise BadInput(_("Its game is to %(target)d.") % {"target": state.rules.target})
            return replace(sheet, first_opener=None).with_hands(lines, state)

        revise(game, edit, "result-set", decide)
    elif correction.what == "score":
        totals = [row.outcome.totals[at] for at in order]
        set_totals(game=game, totals=totals, timed=row.timed, edit=edit)


def take_back_corrections(batch: Import, user: User | None) -> tuple[int, int]:
    """How many games are as they were, and how many have changed again and are left alone."""
    edit = Edit(user, _("The import of “%(name)s” was undone.") % {"name": batch.name})
    names, restored, left = _names(batch), 0, 0
    for was in batch.changed.get("games", ()):
        if not (game := batch.club.games.filter(pk=was["game"]).first()):
            continue
        now = _facts(game)
        moved = was["sides"] != now["sides"]
        lost = moved and any(player not in names for side in was["sides"] for player in side)
        if lost or digest(now) != was["became"]:
            left += 1
            continue
        if moved:
            change_players(
                game=game, user=user, sides=[[names[p] for p in s] for s in was["sides"]]
            )
        if was["day"] != now["day"]:
            hour = was["hour"] and datetime.time.fromisoformat(was["hour"])
            change_day(game=game, day=datetime.date.fromisoformat(was["day"]), hour=hour, edit=edit)
        _restore(game, sheet_from_json(was["sheet"]), edit)
        Game.objects.filter(pk=game.pk).update(origin_row=was["row"])
        restored += 1
    return restored, left


def _restore(game: Game, earlier: Sheet, edit: Edit) -> None:
    revise(game, edit, "restored", lambda game, sheet: earlier)


def _names(batch: Import) -> dict[str, str]:
    return dict(batch.club.players.values_list("pk", "name"))


def _facts(game: Game) -> dict[str, Any]:
    """All that a correction may change, with no name in it."""
    seats = seats_of(game)
    sides = range(1, len(game.totals) + 1)
    return {
        "sheet": sheet_of(game).as_json(),
        "sides": [[seat.player_id for seat in seats if seat.side == side] for side in sides],
        "day": game.day.isoformat(),
        "hour": game.hour and game.hour.isoformat(),
    }
