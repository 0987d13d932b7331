"""The rows of a paper sheet, which hold either each hand's points or the totals so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.engine.figures import score_text
from scoring.engine.game import GameState, as_kept, play, play_written, replay
from scoring.engine.hand import Award, Entry
from scoring.engine.notes import Refused, refusal
from scoring.engine.rules import MAX_TARGET
from scoring.engine.runs import running_totals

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
        points = written_points(award)[award.winner - 1] if award.winner else 0
        entry = row.entry or Entry(winner=award.winner, points=points)
        scored.append(Scored(row.number, as_kept(state.rules, entry), award, before))
    return scored


def written_points(award: Award) -> tuple[int, ...]:
    """The row that scores this hand again. One that broke a run must still show its winner."""
    if not award.breaks_run:
        return award.points
    sides = range(1, len(award.points) + 1)
    return tuple(award.counted or 1 if side == award.winner else 0 for side in sides)


def play_figures(state: GameState, figures: Figures, running: bool = False) -> GameState:
    """A row with no pips."""
    if side := _wins_with_nothing(state, figures, running):
        return play(state, Entry(winner=side))
    return play_written(state, _points_of(state, figures, running))


def _wins_with_nothing(state: GameState, figures: Figures, running: bool) -> int | None:
    """The side that broke a run, if the row says so with a 0.

    That is a 0 under it alone; or, among running totals, the score going back to 0.
    """
    zeros = [side for side, figure in enumerate(figures, 1) if figure == 0]
    behind = state.run_breakers
    if any(figures) or not (zeros and behind):
        return None
    if not running:
        return zeros[0] if len(zeros) == 1 and zeros[0] in behind else None
    side, *others = [side for side in zeros if side in behind] or behind
    if others:
        raise refusal("who-broke", "points")
    return side


def _play_kept(state: GameState, entry: Entry | None, award: Award) -> GameState:
    """The award stands, unless a change above it alters who won it or whether it broke a run."""
    is_as_it_was = award.breaks_run == (award.winner in state.run_breakers)
    if entry and not is_as_it_was:
        return play(state, entry)
    if entry and award.reason.code == "tie-opening-side":
        after = play(state, entry)
        if after.awards[-1].winner != award.winner:
            return after
    return replay(state, award)


def _play_row(state: GameState, row: Row, running: bool) -> GameState:
    if row.award:
        return _play_kept(state, row.entry, row.award)
    if row.entry is None:
        return play_figures(state, row.figures, running)
    written = _points_of(state, row.figures, running)
    after = play(state, row.entry)
    if any(written) and written != (counted := written_points(after.awards[-1])):
        raise refusal(
            "pips-differ", "pips", counted=score_text(counted), written=score_text(written)
        )
    return after


def _points_of(state: GameState, figures: Figures, running: bool) -> tuple[int, ...]:
    so_far = state.totals if running else (0,) * len(state.totals)
    points = [0] * len(so_far)
    for at, figure in enumerate(figures):
        if figure and figure < so_far[at]:
            code = "total-goes-down" if so_far[at] else "below-zero"
            raise refusal(code, "points", side=at + 1, points=figure, total=so_far[at])
        points[at] = figure - so_far[at] if figure else 0
    most = max(points)
    if running and most and (side := points.index(most) + 1) in state.run_breakers:
        raise refusal("total-after-run", "points", side=side, points=figures[side - 1])
    return tuple(points)


def sums_of(scored: Sequence[Scored]) -> tuple[int, ...]:
    """The score that the hands come to."""
    if not scored:
        return ()
    return running_totals((each.award for each in scored), len(scored[0].award.points))[-1]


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
    if state.rules.pays == "one" and all(f in (None, 0, 1) for row in rows for f in row.figures):
        return False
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
