"""Why a sheet's hands may not add up to its written totals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations

from scoring.engine.notes import Note
from scoring.engine.paper import Figures, Scored, sums_of
from scoring.engine.rules import Rules
from scoring.engine.runs import run_breakers

MOST_SLIPS = 4
# A hand's number, or None for the totals; and a side.
Cell = tuple[int | None, int]
# Each hand's number and points, of one side.
Column = list[tuple[int, int]]


@dataclass(frozen=True)
class Slip:
    """`mend` has what some cells should hold; `look` has more cells that are worth a look."""

    note: Note
    mend: Mapping[Cell, int | None] = field(default_factory=dict)
    look: tuple[Cell, ...] = ()


def find_slips(scored: Sequence[Scored], totals: Figures) -> list[Slip]:
    """The likeliest first. One slip that explains two columns beats a slip in each."""
    sums = dict(enumerate(sums_of(scored), 1))
    written = {side: total for side, total in enumerate(totals, 1) if total is not None}
    gaps = {side: total - sums[side] for side, total in written.items() if total != sums[side]}
    rules = scored[0].before.rules if scored else Rules()
    if rules.in_a_row or rules.pays == "one":
        # Any hand could be the one at fault: they are all alike, or each changes all after it.
        return [*_crossed_totals(sums, written, gaps)] or [*_one_more_hand(rules, sums, gaps)]
    columns = {
        side: [(each.number, p) for each in scored if (p := each.award.points[side - 1])]
        for side in sums
    }
    slips = [*_crossed_totals(sums, written, gaps), *_wrong_column(columns, written, gaps)]
    if len(gaps) == 1 or not slips:
        for side, gap in gaps.items():
            own = [*_in_one_column(side, columns[side], gap)]
            if not own and gap > 0:
                own = [Slip(Note("hand-missing", {"side": side, "points": gap}))]
            slips += own[: MOST_SLIPS // len(gaps)]
    return slips[:MOST_SLIPS]


def _crossed_totals(
    sums: dict[int, int], written: dict[int, int], gaps: dict[int, int]
) -> Iterator[Slip]:
    if len(gaps) == 2 and [written[side] for side in gaps] == [sums[s] for s in reversed(gaps)]:
        yield Slip(Note("totals-crossed"), {(None, side): sums[side] for side in gaps})


def _one_more_hand(rules: Rules, sums: dict[int, int], gaps: dict[int, int]) -> Iterator[Slip]:
    behind = run_breakers(rules, list(sums.values()))
    for side, gap in gaps.items():
        if side not in behind and 0 < gap <= rules.most_points:
            yield Slip(Note("hand-missing", {"side": side, "points": gap}))


def _wrong_column(
    columns: dict[int, Column], written: dict[int, int], gaps: dict[int, int]
) -> Iterator[Slip]:
    for side, other in permutations(columns, 2):
        for number, points in columns[side]:
            moved = {side: -points, other: points}
            if gaps == {each: gap for each, gap in moved.items() if each in written}:
                note = Note("wrong-column", {"number": number, "points": points, "side": other})
                yield Slip(note, {(number, side): None, (number, other): points})


def _in_one_column(side: int, column: Column, gap: int) -> Iterator[Slip]:
    added = sum(points for _number, points in column)
    total = {"points": added + gap, "meant": added}
    for number, points in column:
        if points + gap in _swaps(points):
            values = {"number": number, "points": points, "meant": points + gap}
            yield Slip(Note("digits-swapped", values), {(number, side): points + gap})
    if added + gap in _swaps(added):
        yield Slip(Note("total-digits-swapped", total), {(None, side): added})
    for (above, same), (number, points) in pairwise(column):
        if points == same == -gap and number == above + 1:
            note = Note("hand-twice", {"number": number, "points": points})
            yield Slip(note, {(number, side): None})
            return
    if abs(gap) in (10, 100):
        carries = tuple((number, side) for number in _carries(column, abs(gap)) if gap < 0)
        note = Note("carry", total)
        yield Slip(note, {(None, side): added}, carries)
    for number, points in column:
        if points == -gap:
            note = Note("hand-not-added", {"number": number, "points": points, "meant": added})
            yield Slip(note, {(None, side): added}, ((number, side),))


def _swaps(number: int) -> set[int]:
    """With two neighbouring digits in each other's place."""
    text = str(number)
    swapped = (text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1))
    return set(map(int, swapped))


def _carries(column: Column, place: int) -> Iterator[int]:
    """The hands whose adding carries one into the tens, or the hundreds."""
    total = 0
    for number, points in column:
        if total % place + points % place >= place:
            yield number
        total += points
