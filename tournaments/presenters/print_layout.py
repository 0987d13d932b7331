"""Wide things cut into pieces that fit a page: the cross table and the bracket."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.engine.facts import Pause
from tournaments.engine.match import Verdict
from tournaments.models import Stage
from tournaments.presenters.bracket import Column
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import group_label

CROSS_COLUMNS = 10
BRACKET_COLUMNS = 3
BRACKET_BOXES = 8
PAUSE_MARKS = {Pause.BYE: "+", Pause.HALF: "=", Pause.LOSS: "−"}


@dataclass(frozen=True)
class CrossTable:
    title: str
    headings: Sequence[int]
    # Number, name, and the lines of each cell; None where a row meets itself.
    rows: list[tuple[int, str, list[list[str] | None]]]


def cross_tables(snapshot: Snapshot, stage: Stage) -> Iterator[CrossTable]:
    """A round robin has a column for each opponent; other formats, one for each round."""
    facts, by_opponent = snapshot.facts(stage), stage.format.meets_all
    for group, members in groupby(snapshot.table(stage), key=lambda row: row.group):
        numbers = {row.entrant: number for number, row in enumerate(members, 1)}
        cells: dict[tuple[str, int], list[str]] = defaultdict(list)
        for meeting in facts.counted:
            for side, (ours, theirs) in enumerate((meeting.sides, meeting.sides[::-1]), 1):
                rivals = [numbers[rival] for rival in theirs if rival in numbers]
                for entrant in ours if rivals else ():
                    score = _score(meeting.verdict_for(entrant), side)
                    if by_opponent:
                        cells[entrant, rivals[0]].append(score)
                    else:
                        against = f"({'+'.join(map(str, rivals))})"
                        cells[entrant, meeting.round] += [score, against]
        for rest in () if by_opponent else facts.counted_rests:
            cells[rest.entrant, rest.round].append(PAUSE_MARKS.get(rest.kind, "·"))
        columns = range(1, (len(numbers) if by_opponent else max(facts.rounds, 1)) + 1)
        for start in range(0, len(columns), CROSS_COLUMNS):
            shown = columns[start : start + CROSS_COLUMNS]
            rows = [
                (
                    number,
                    snapshot.name([entrant]),
                    [None if by_opponent and at == number else cells[entrant, at] for at in shown],
                )
                for entrant, number in numbers.items()
            ]
            yield CrossTable(group_label(group) if stage.plan.groups > 1 else "", shown, rows)


def _score(verdict: Verdict, side: int) -> str:
    mark = "+" if verdict.winner == side else "=" if verdict.drawn else "−"
    if verdict.forfeited:
        return mark
    if len(verdict.games) == 1 and any(verdict.games[0].totals):
        return mark + "{}:{}".format(*verdict.games[0].credits[side - 1])
    return f"{mark}{verdict.games_won(side)}:{verdict.games_won(3 - side)}"


def bracket_pieces(parts: Sequence[tuple[str, list[Column]]]) -> Iterator[list[Column]]:
    """Each piece is a few rounds of one branch."""
    for _part, columns in parts:
        while columns:
            branches = -(-len(columns[0].boxes) // BRACKET_BOXES)
            width = 1
            while width < min(BRACKET_COLUMNS, len(columns)):
                if len(columns[width].boxes) % branches:
                    break
                width += 1
            for branch in range(branches):
                piece = [_branch(column, branch, branches) for column in columns[:width]]
                yield [replace(piece[0], joins=False), *piece[1:]]
            columns = columns[width:]


def _branch(column: Column, branch: int, branches: int) -> Column:
    size = -(-len(column.boxes) // branches)
    return replace(column, boxes=column.boxes[branch * size : (branch + 1) * size])
