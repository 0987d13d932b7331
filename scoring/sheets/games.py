"""Scores every game in a file, be it JSON, CSV or XLSX."""

import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.codec import read_entry, read_list, read_object, read_rules
from scoring.engine.game import MAX_HANDS, GameState, play, start
from scoring.engine.notes import Refused, shown
from scoring.engine.rules import Rules
from scoring.errors import Problem
from scoring.sheets.cells import read_tables
from scoring.sheets.layout import Layout, find_layout
from scoring.sheets.score_sheet import score_sheet
from scoring.sheets.table import Row
from scoring.sheets.text import Unreadable, decode
from scoring.sheets.workbook import is_workbook
from scoring.wording import refusing

MAX_GAMES = 100_000
# A bracket may also open the title of a CSV sheet. JSON under a comment is JSON with a mistake.
JSON_START = re.compile(r'\s*(?:(?://|/\*|#|```).*\n\s*+)*+(?:\{|\[\s*(?:[\[\]{"0-9]|null|$))')


@dataclass(frozen=True)
class Scored:
    state: GameState
    names: tuple[str, ...] = ()
    skipped: tuple[Row, ...] = ()


@dataclass(frozen=True)
class ScoredFile:
    """A game that was refused is there as its `Problem`, and does not stop the others."""

    games: list[Scored | Problem]
    is_list: bool


def score_file(data: bytes, rules: Rules) -> ScoredFile:
    """`rules` are for the games that name none. Raises `Unreadable`."""
    if not is_workbook(data) and JSON_START.match(text := decode(data)):
        content = _parse_json(text)
        games = content if isinstance(content, list) else [content]
        if len(games) > MAX_GAMES:
            message = _("The file has too many games: at most %(most)s.")
            raise Unreadable(message % {"most": MAX_GAMES})
        return ScoredFile([_score_json(game, rules) for game in games], isinstance(content, list))
    layouts = [layout for table in read_tables(data) if (layout := find_layout(table.rows))]
    # Beside a sheet that has hands, one that has none is a cover or a blank form.
    layouts = [layout for layout in layouts if layout.has_points] or layouts[:1]
    if not layouts:
        raise Unreadable(
            _(
                "No score sheet was found. It needs a row that names the sides, "
                "and under it a row for each hand."
            )
        )
    return ScoredFile([_score_layout(layout, rules) for layout in layouts], len(layouts) > 1)


def _score_layout(layout: Layout, rules: Rules) -> Scored | Problem:
    try:
        state, skipped = score_sheet(layout, rules)
    except Problem as problem:
        return problem
    return Scored(state, layout.names, tuple(skipped))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON: look at line %(line)s, column %(column)s.")
        raise Unreadable(message % {"line": error.lineno, "column": error.colno}) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable(_("This JSON is nested too deeply, or has a huge number.")) from error


def _number(text: str) -> float:
    """Programs that have only one kind of number write 35 as 35.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values and values[key] != value:
            message = _("“%(field)s” is given twice, with different values.")
            raise Unreadable(message % {"field": shown(key)})
        values[key] = value
    return values


def _score_json(game: object, rules: Rules) -> Scored | Problem:
    try:
        with refusing():
            return Scored(_play_json(game, rules))
    except Problem as problem:
        return problem


def _play_json(game: object, rules: Rules) -> GameState:
    known = ["rules", "hands"]
    if isinstance(game, dict):
        # A title or a date may ride along, but a misspelt "rules" must not pass unseen.
        game = {key: value for key, value in game.items() if _speaks_of_play(key)}
    given = read_object(game, "game", known, required=["hands"])
    state = start(rules if given.get("rules") is None else read_rules(given["rules"]))
    for number, hand in enumerate(read_list(given["hands"], "hands", MAX_HANDS), 1):
        try:
            state = play(state, read_entry(hand))
        except Refused as refused:
            refused.hand = number
            raise
    return state


def _speaks_of_play(key: str) -> bool:
    words = ["rules", "reglas", "hands", "preset", "target"]
    return bool(get_close_matches(key[:20].lower(), words, cutoff=0.75))
