"""The rows of a paper sheet, which hold either each hand's points or the totals so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.engine.figures import score_text
from scoring.engine.game import GameState, play, play_written, replay
from scoring.engine.hand import Award, Entry
from scoring.engine.notes import Refused, refusal
from scoring.engine.rules import MAX_TARGET

# By side; None where nothing is written.
Figures = Sequence[int | None]


@dataclass(frozen=True)
class Row:
    """Its `figures`, an `entry` for the rules to score, or both. An `award` is not scored again."""

    number: int
    figures: Figures = ()
    entry: Entry | None = None
    award: Award | None = None


@dataclass(frozen=True)
class Scored:
    number: int
    entry: Entry
    award: Award
    # The game before it.
    before: GameState


def score_rows(state: GameState, rows: Sequence[Row], running: bool = False) -> list[Scored]:
    """Goes on past the end of the game, since a slip in an earlier row may be what ended it."""
    scored = []
    for row in rows:
        before = state
        if state.finished:
            state = replace(state, rules=replace(state.rules, target=MAX_TARGET))
        try:
            state = _play_row(state, row, running)
        except Refused as refused:
            refused.hand = row.number
            raise
        award = state.awards[-1]
        points = award.points[award.winner - 1] if award.winner else 0
        entry = row.entry or Entry(winner=award.winner, points=points)
        scored.append(Scored(row.number, entry, award, before))
    return scored


def _play_row(state: GameState, row: Row, running: bool) -> GameState:
    if row.award:
        return replay(state, row.award)
    written = _points_of(row, state.totals if running else (0,) * len(state.totals))
    if row.entry is None:
        return play_written(state, written)
    after = play(state, row.entry)
    if any(written) and written != (counted := after.awards[-1].points):
        raise refusal(
            "pips-differ", "pips", counted=score_text(counted), written=score_text(written)
        )
    return after


def _points_of(row: Row, so_far: Sequence[int]) -> tuple[int, ...]:
    points = [0] * len(so_far)
    for at, figure in enumerate(row.figures):
        if figure and figure < so_far[at]:
            code = "total-goes-down" if so_far[at] else "below-zero"
            raise refusal(code, "points", side=at + 1, points=figure, total=so_far[at])
        points[at] = figure - so_far[at] if figure else 0
    return tuple(points)


def sums_of(scored: Sequence[Scored]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(each.award.points for each in scored), strict=True)))


def agree(sums: Sequence[int], totals: Figures) -> bool:
    return all(total in (None, added) for added, total in zip(sums, totals, strict=False))


def signed_totals(sums: Sequence[int], totals: Figures) -> list[int]:
    """Each total as written; where none is, what its hands add up to."""
    return [added if total is None else total for added, total in zip(sums, totals, strict=True)]


def end_of(state: GameState, scored: Sequence[Scored]) -> GameState:
    """Refuses a hand that comes after the end."""
    for each in scored:
        try:
            state = replay(state, each.award)
        except Refused as refused:
            refused.hand = each.number
            raise
    return state


def holds_running_totals(
    state: GameState, rows: Sequence[Row], totals: Figures, timed: bool = False
) -> bool | None:
    """None where the rows make a whole game either way, and not the same one."""
    as_points, as_running = (_game_of(state, rows, running) for running in (False, True))
    if as_points and as_points == as_running:
        return False
    fits = [bool(game and _fits(game, totals, timed)) for game in (as_points, as_running)]
    if any(fits):
        return None if all(fits) else fits[1]
    columns = [[f for row in rows for f in row.figures[at : at + 1] if f] for at in range(4)]
    reach_target = any(column[-1] >= state.rules.target for column in columns if column[1:])
    if not (as_running or reach_target):
        return False
    if totals and None not in totals:
        # There is a slip somewhere. A hand in the wrong column leaves these grand totals alone.
        written = sum(filter(None, totals))
        last, added = sum(column[-1] for column in columns if column), sum(map(sum, columns))
        return abs(last - written) < abs(added - written)
    return not as_points


def _game_of(state: GameState, rows: Sequence[Row], running: bool) -> GameState | None:
    try:
        return end_of(state, score_rows(state, rows, running))
    except Refused:
        return None


def _fits(game: GameState, totals: Figures, timed: bool) -> bool:
    return agree(game.totals, totals) and (game.finished or timed or any(totals))
