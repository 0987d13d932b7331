"""Several games of one match, saved together or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.access import fetch
from scoring.errors import BadInput, Conflict, Problem
from scoring.models import Game, User
from scoring.services.editing import Edit
from scoring.services.results import clear_result
from scoring.services.writing import writing
from tournaments.models import Match
from tournaments.queries.sides import side_names
from tournaments.services.core.action import Action
from tournaments.services.core.reconcile import reconcile_result
from tournaments.services.play.sheets import Question, Written, enter_result


@dataclass(frozen=True)
class Filled:
    """What is to stand for one game. With nothing `written`, its result is cleared."""

    game: Game
    written: Written | None
    edit: Edit
    confirmed: bool = False


class HeldUp(Exception):
    """Nothing was saved. Has every game's refusal or question, by the game's id."""

    def __init__(self, causes: dict[str, Problem | Question]) -> None:
        self.causes = causes


def enter_results(
    match: Match, user: User | None, *, games: Sequence[Filled], void_later: bool = False
) -> list[Game]:
    """Answers the games that changed. The match follows once, after the last of them: halfway
    through, it might have another winner, and void later results for nothing."""
    with writing(match.tournament.club, records=False):
        match = fetch(Match.objects.select_related("round", "tournament__club"), pk=match.pk)
        names, changed = side_names(match), []
        causes: dict[str, Problem | Question] = {}
        for each in games:
            try:
                saved = _enter(each, names)
            except (BadInput, Conflict, Question) as cause:
                causes[each.game.pk] = cause
            else:
                changed += [saved] if saved.revision != each.game.revision else []
        if causes:
            raise HeldUp(causes)
        if changed:
            reconcile_result(Action(match.tournament, user, void_later=void_later), match)
    return changed


def _enter(filled: Filled, names: Sequence[str]) -> Game:
    edit = replace(filled.edit, host_told_later=True)
    if filled.written is None:
        return clear_result(game=filled.game, edit=edit)
    return enter_result(filled.game, filled.written, edit, names, confirmed=filled.confirmed)
