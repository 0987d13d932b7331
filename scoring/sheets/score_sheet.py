"""Scores the sheet that people keep: a column per side, a row per hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter, itemgetter

from django.utils.translation import gettext as _

from scoring.engine.game import GameState, start
from scoring.engine.notes import shown
from scoring.engine.paper import Figures, play_figures
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Problem
from scoring.sheets import marks
from scoring.sheets.layout import Layout
from scoring.sheets.table import Row
from scoring.wording import refusing, side_name


@dataclass(frozen=True)
class _Line:
    """`points` and `stated` go by side; `stated` are the totals that the sheet gives so far.

    A line that `is_total` is no hand: only what it states is checked.
    """

    number: int
    points: tuple[int, ...]
    stated: tuple[int | None, ...]
    is_total: bool = False
    # The points as they are written, which tells a 0 from an empty cell.
    figures: Figures = ()


def score_sheet(
    layout: Layout, rules: Rules, running: bool | None = None
) -> tuple[GameState, list[Row]]:
    """The game, and the rows that were read as remarks. A `Problem` names the line and hand.

    `running` says whether the figures are running totals, in place of telling by the sheet.
    """
    state = start(_rules_for(layout, rules))
    rows, remarks = _without_remarks(layout)
    lines: list[_Line] = []
    hand = 1
    for row in rows:
        lines.append(line := _read_line(layout, row, hand))
        hand += not line.is_total
    if state.rules.in_a_row or state.rules.pays == "one":
        return _read_by_playing(state, lines, layout.names, running), remarks
    lines = _without_unused(lines)
    if _holds_running_totals(lines) if running is None else running:
        lines = _as_points(lines)
    hands = [line for line in lines if not line.is_total]
    for line in lines:
        if not line.is_total and not _is_unlabelled_total(line, state, hands[-1]):
            state = _play(state, line, line.points, layout.names)
        _check_stated(line, state, layout.names)
    return state, remarks


def _read_by_playing(
    blank: GameState, lines: list[_Line], names: Sequence[str], running: bool | None
) -> GameState:
    """Rows of 1 look like running totals, and a broken run takes those down: the rules must tell.

    If neither reading makes a game, the fault is that of the one which got further.
    """
    games, faults = [], []
    written = [line for line in lines if any(line.points) or line.figures.count(0) == 1]
    last = written[-1].number if written else 0
    hands = [line for line in lines if not line.is_total]
    ways = (False, True) if _may_be_running(hands) else (False,)
    for way in ways if running is None else (running,):
        state = blank
        try:
            for line in lines:
                # Below the last figure are a printed sheet's unused rows, or a run going back to 0.
                is_used = line.number <= last or (way and state.run_breakers and not state.finished)
                if is_used and not (line.is_total or _is_unlabelled_total(line, state, hands[-1])):
                    state = _play(state, line, line.figures, names, way)
                _check_stated(line, state, names)
            games.append(state)
        except BadInput as fault:
            faults.append((line.number, fault))
    if not games:
        raise max(faults, key=itemgetter(0))[1]
    return max(games, key=attrgetter("finished"))


def _may_be_running(hands: list[_Line]) -> bool:
    """Not if a side's figure, alone in its row, is the same as in the row above."""
    lone = (
        line.points if _scorers(line) == 1 and 0 not in line.figures else None for line in hands
    )
    return not any(above and above == below for above, below in pairwise(lone))


def _rules_for(layout: Layout, rules: Rules) -> Rules:
    sides = len(layout.sides)
    if sides == rules.sides:
        return rules
    if not rules.partners and sides <= 4:
        return replace(rules, players=sides)
    message = _(
        "The sheet has %(given)s columns of points (%(names)s), and these rules have %(sides)s "
        "sides. For 2 to 4 players alone, choose the rules double-six-solo."
    )
    names = ", ".join(shown(name) or "?" for name in layout.names)
    raise BadInput(message % {"given": sides, "names": names, "sides": rules.sides})


def _at_line(line: int, message: str, hand: int | None) -> BadInput:
    return BadInput(_("Line %(line)s: %(cause)s") % {"line": line, "cause": message}, hand=hand)


def _is_total(layout: Layout, row: Row) -> bool:
    """Among the notes, a word such as "final" may well speak of a hand."""
    return any(
        marks.without_total_label(cell) is not None
        and (column not in layout.notes or marks.plain(cell).startswith("total"))
        for column, cell in enumerate(row.cells)
    )


def _without_remarks(layout: Layout) -> tuple[list[Row], list[Row]]:
    """Below the last hand, a row that starts with words is a signature or the like."""
    rows: list[Row] = []
    remarks = []
    for row in reversed(layout.body):
        if not _is_total(layout, row) and _is_remark(layout, row) and not _has_hand(layout, rows):
            remarks.append(row)
        else:
            rows.append(row)
    return rows[::-1], remarks[::-1]


def _has_hand(layout: Layout, rows: list[Row]) -> bool:
    return bool(rows) and not _is_total(layout, rows[-1])


def _is_remark(layout: Layout, row: Row) -> bool:
    first = next(column for column, cell in enumerate(row.cells) if cell)
    text = row.cells[first]
    if first == layout.number:
        return _is_label(text)
    # Fewer words may be a number spelt out, or one with a word beside it.
    is_phrase = ":" in text or text.count(" ") > 1 or marks.NOTE_HEADING.match(marks.plain(text))
    is_words = marks.is_prose(text) and not text[0].isdigit()
    return first in layout.sides and is_words and bool(is_phrase)


def _is_label(cell: str) -> bool:
    """In the column of hand numbers, anything but "3", "3.ª", "Data 3" and the like."""
    return marks.is_prose(cell) and not marks.HAND_LABEL.fullmatch(marks.plain(cell))


def _read_line(layout: Layout, row: Row, hand: int) -> _Line:
    if _is_total(layout, row):
        return _read_total(layout, row)
    if layout.number is not None and _is_label(label := row.cell(layout.number)):
        message = _("“%(value)s” is neither the number of a hand nor a total.")
        raise _at_line(row.line, message % {"value": shown(label)}, hand)
    figures, stated = [], []
    for column in layout.sides:
        scored, total = _read_cell(row, column, hand) or (None, None)
        if column in layout.running and (beside := _read_cell(row, layout.running[column], hand)):
            total = beside[0]
        figures.append(scored)
        stated.append(total)
    points = [figure or 0 for figure in figures]
    if layout.number is None:
        is_hand = any(map(row.cell, layout.sides))
    else:
        is_hand = any(points) or not marks.is_nothing(row.cell(layout.number))
    if not any(points):
        _check_no_stray_points(layout, row, hand)
    return _Line(row.line, tuple(points), tuple(stated), is_total=not is_hand, figures=figures)


def _check_no_stray_points(layout: Layout, row: Row, hand: int) -> None:
    known = {*layout.sides, *layout.running.values(), *layout.notes, layout.number}
    for column, cell in enumerate(row.cells):
        if column not in known and column > layout.sides[0] and marks.read_points(cell):
            message = _("“%(value)s” is under no side.")
            raise _at_line(row.line, message % {"value": shown(cell)}, hand)


def _read_cell(row: Row, column: int, hand: int | None) -> tuple[int, int | None] | None:
    cell = row.cell(column)
    if marks.is_word(cell):
        message = _("“%(value)s” is not a whole number of points.")
        raise _at_line(row.line, message % {"value": shown(cell)}, hand)
    return marks.read_points(cell)


def _read_total(layout: Layout, row: Row) -> _Line:
    # A formula that was never calculated states no total.
    cells = ["" if cell.upper().startswith("=SUM") else cell for cell in row.cells]
    labels = [marks.without_total_label(cell) for cell in cells]
    columns = list(layout.sides)
    if labels[columns[0] :][:1] == [""] and len(cells) > columns[-1] + 1:
        # The label took the first side's place and pushed the figures to the right.
        columns = [column + 1 for column in columns]
    bare = Row(
        row.line, tuple(c if rest is None else rest for c, rest in zip(cells, labels, strict=True))
    )
    stated = [
        _read_cell(bare, column, None) or _read_cell(bare, layout.running.get(column, column), None)
        for column in columns
    ]
    totals = tuple(read[0] if read else None for read in stated)
    return _Line(row.line, (0,) * len(totals), totals, is_total=True)


def _without_unused(lines: list[_Line]) -> list[_Line]:
    """A printed sheet has more numbered or dashed rows than the game needed."""
    last = max((line.number for line in lines if any(line.points)), default=0)
    return [replace(line, is_total=True) if line.number > last else line for line in lines]


def _holds_running_totals(lines: list[_Line]) -> bool:
    """Whether the sides' columns can only be read as totals so far, and not as points."""
    hands = [line for line in lines if not line.is_total and any(line.points)]
    steps = _as_points(hands)
    if any(min(step.points) < 0 or _scorers(step) > 1 for step in steps):
        return False
    if any(_scorers(line) > 1 for line in hands[:-1]):
        return all(_scorers(above) <= _scorers(below) for above, below in pairwise(hands))
    # With one figure a row, only the sheet's own total can tell.
    reached = tuple(map(sum, zip(*(step.points for step in steps), strict=True)))
    stated = [tuple(total or 0 for total in line.stated) for line in lines if line.is_total]
    return reached in stated[-1:] and all(map(_scorers, steps))


def _scorers(line: _Line) -> int:
    return sum(map(bool, line.points))


def _as_points(lines: list[_Line]) -> list[_Line]:
    converted = []
    reached = [0] * len(lines[0].points) if lines else []
    for line in lines:
        now = [total or before for total, before in zip(line.points, reached, strict=True)]
        points = tuple(total - before for total, before in zip(now, reached, strict=True))
        converted.append(replace(line, points=points))
        reached = now
    return converted


def _is_unlabelled_total(line: _Line, state: GameState, last: _Line) -> bool:
    cannot_be_hand = state.finished or _scorers(line) > 1
    return line is last and line.points == state.totals and cannot_be_hand


def _play(
    state: GameState, line: _Line, figures: Figures, names: Sequence[str], running: bool = False
) -> GameState:
    try:
        with refusing(sides=names):
            return play_figures(state, figures, running)
    except Problem as problem:
        raise _at_line(line.number, problem.message, len(state.awards) + 1) from problem


def _check_stated(line: _Line, state: GameState, names: Sequence[str]) -> None:
    for side, (stated, total) in enumerate(zip(line.stated, state.totals, strict=True), 1):
        if stated is not None and stated != total:
            message = _("The hands of %(side)s add up to %(total)s, and the sheet says %(stated)s.")
            cause = message % {"side": side_name(side, names), "total": total, "stated": stated}
            raise _at_line(line.number, cause, None if line.is_total else len(state.awards))
