"""Score sheets, kept hand by hand, as games to import."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.engine.game import GameState
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Problem
from scoring.names import loose
from scoring.sheets import marks
from scoring.sheets.layout import MAX_SHEET_ROWS, Layout, find_layout
from scoring.sheets.score_sheet import score_sheet
from scoring.sheets.table import Row, Table
from scoring.wording import refusing
from tournaments.importing.dates import date_among, is_date, readings
from tournaments.importing.hours import read_hour
from tournaments.importing.questions import Question, Questions
from tournaments.importing.sheet_names import names_on

# What a sheet may say of its game: the label, and whether a text can be the value.
FACTS = {
    "date": (r"fecha|date|dia|day", lambda text: readings(text) or date_among(text)),
    "hour": (r"hora|hour|time", read_hour),
    "target": (r"meta|target|objetivo|juego a|partida a|play to|game to", marks.read_points),
    "winner": (r"ganador(?:es|a|as)?|gano|ganaron|winners?", marks.is_word),
    "number": (r"mesa|table|juego|partida|game|jornada|hoja|sheet", marks.read_points),
}
LABELLED = {role: re.compile(rf"(?:{label})\b[ :=]*(.*)") for role, (label, _is) in FACTS.items()}
# A sheet may be written across, but no game has more sides than this, with its heading.
ACROSS = 8
# The most rows with figures, such as a year, that may stand above the heading.
TITLES = 5


@dataclass(frozen=True)
class SheetGame:
    """`facts` and `names` are as written; `skipped` are the rows read as remarks."""

    line: int
    facts: dict[str, str]
    names: list[str]
    state: GameState
    skipped: Sequence[Row]


@dataclass(frozen=True)
class _Part:
    rows: tuple[Row, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()


def sheet_heading(table: Table) -> int | None:
    """The line that names the sides, or 0; None if the table is no score sheet."""
    parts = _parts(table) if len(table.rows) <= MAX_SHEET_ROWS else []
    return layout.heading.line if parts and (layout := find_layout(parts[0].rows)) else None


def _parts(table: Table) -> list[_Part]:
    """Each run of hands with the words above it. None if the table is no score sheet."""
    parts = [_Part()]
    for whole in table.rows:
        row, facts = _without_facts(whole)
        starts = facts or sum(map(marks.is_prose, row.cells)) > (not any(map(_is_label, row.cells)))
        if starts and not _has_points(row) and any(map(_has_points, parts[-1].rows[-2:])):
            parts.append(_Part())
        rows = (*parts[-1].rows, row) if row.cells else parts[-1].rows
        parts[-1] = _Part(rows, (*parts[-1].facts, *facts))
    # What stands above or below the hands belongs with them.
    for _title in range(TITLES):
        if len(parts) > 1 and not _holds_hands(parts[0].rows):
            parts[:2] = [_joined(*parts[:2])]
    if len(parts) > 1 and not any(map(_has_points, parts[-1].rows)):
        parts[-2:] = [_joined(*parts[-2:])]
    if _holds_hands(parts[0].rows):
        return parts
    turned = _turned(parts[0].rows) if len(parts[0].rows) <= ACROSS else ()
    return [replace(parts[0], rows=turned)] if _holds_hands(turned, least=3) else []


def _joined(first: _Part, second: _Part) -> _Part:
    return _Part(first.rows + second.rows, first.facts + second.facts)


def _has_points(row: Row) -> bool:
    return any(map(marks.read_points, row.cells))


def _is_label(cell: str) -> bool:
    return ":" in cell


def _holds_hands(rows: Sequence[Row], least: int = 1) -> bool:
    """A list of games or of people has words in every row, and a sheet has them in few."""
    layout = find_layout(rows) if rows else None
    if not layout or not layout.has_points or len(layout.sides) > 4:
        return False
    scored = [row for row in layout.body if _has_points(row)]
    aside = {layout.number} | {at for at in layout.notes if not _names_people(layout, at)}
    wordy = [
        row
        for row in scored
        for words in [[cell for at, cell in enumerate(row.cells) if at not in aside]]
        if any(marks.is_prose(c) and marks.without_total_label(c) is None for c in words)
    ]
    return len(scored) >= least and 2 * len(wordy) < len(scored)


def _names_people(layout: Layout, column: int) -> bool:
    return not marks.NOTE_HEADING.fullmatch(marks.plain(layout.heading.cell(column)))


def _turned(rows: Sequence[Row]) -> tuple[Row, ...]:
    """A row for each side, as a column for each. Its lines are then its columns."""
    rows = [row for row in rows if len(row.cells) > 2]
    width = max((len(row.cells) for row in rows), default=0)
    turned = (_row(at + 1, [row.cell(at) for row in rows]) for at in range(width))
    return tuple(row for row in turned if row.cells)


def _row(line: int, cells: list[str]) -> Row:
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, tuple(cells))


def _without_facts(row: Row) -> tuple[Row, list[tuple[str, str]]]:
    cells, facts = list(row.cells), []
    for at, cell in enumerate(row.cells):
        if not cells[at] or marks.read_points(cell):
            continue
        for role, (_label, is_value) in FACTS.items():
            found = LABELLED[role].fullmatch(loose(cell))
            # Further along a row, “Ganador” heads a column.
            found = None if role == "winner" and any(row.cells[:at]) else found
            if found and is_value(value := found[1] or row.cell(at + 1)):
                facts.append((role, date_among(value) or value if role == "date" else value))
                cells[at : at + 1 + (not found[1])] = [""] * (1 + (not found[1]))
                break
        else:
            if date := date_among(cell) if is_date(date_among(cell)) else "":
                facts.append(("date", date))
                cells[at] = "" if date == cell else cell
    return _row(row.line, cells), facts


def sheet_games(
    table: Table, rules: Rules, questions: Questions, where: str
) -> Iterator[SheetGame | BadInput]:
    """Games may follow one another down the sheet, and keep its day and its names."""
    parts, facts = _parts(table), {"date": table.name} if is_date(table.name) else {}
    names: list[str] = []
    game = _Part()
    for left, part in enumerate(parts, 1 - len(parts)):
        game = _joined(game, part)
        facts = facts | {"hour": "", "winner": ""} | dict(reversed(game.facts))
        try:
            if not (layout := find_layout(game.rows)):
                continue
            layout, written = names_on(layout, game.rows, rules)
            own = _rules_of(rules, facts)
            state, skipped = _scored(layout, own, questions, where)
        except BadInput as problem:
            yield problem
            return
        if state and (state.finished or not left):
            names = written or names
            yield SheetGame(layout.heading.line or game.rows[0].line, facts, names, state, skipped)
        if not state or state.finished:
            game = _Part()


def _rules_of(rules: Rules, facts: dict[str, str]) -> Rules:
    with refusing():
        target = marks.read_points(facts.get("target", ""))
        return replace(rules, target=target[0]) if target else rules


def _scored(
    layout: Layout, rules: Rules, questions: Questions, where: str
) -> tuple[GameState | None, list[Row]]:
    """No game while it is not known whether the figures are points or running totals."""
    ways = {}
    for way in ("points", "totals"):
        with suppress(Problem):
            if (read := score_sheet(layout, rules, running=way == "totals"))[0].finished:
                ways[way] = read
    if len({state.totals for state, _skipped in ways.values()}) < 2:
        return next(iter(ways.values()), None) or score_sheet(layout, rules)
    scores = {way: score_text(state.totals) for way, (state, _skipped) in ways.items()}
    question = Question(
        f"figures:{where}{layout.heading.line}",
        where + _("Line %(line)d") % {"line": layout.body[0].line},
        _("What are the figures of this sheet?"),
        (
            ("points", _("Each hand's points: the game ended %(points)s") % scores),
            ("totals", _("Running totals: the game ended %(totals)s") % scores),
        ),
        _(
            "The game ended %(points)s if the figures are each hand's points, and %(totals)s if "
            "they are running totals. Add --figures points or --figures totals."
        )
        % scores,
    )
    return ways.get(questions.ask(question), (None, []))
