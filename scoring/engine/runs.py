"""How hands make a score. Under `in_a_row` it is not their sum, so nothing else adds them up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from scoring.engine.hand import Award
from scoring.engine.notes import Note
from scoring.engine.rules import Rules


class Paid(NamedTuple):
    """As much of an award as the score needs."""

    points: Sequence[int]
    breaks_run: bool


def run_breakers(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """The sides that would break a run by winning the next hand: those behind a lead."""
    lead = max(totals)
    if not rules.in_a_row or lead <= 0:
        return ()
    return tuple(side for side, total in enumerate(totals, 1) if total < lead)


def breaking_run(award: Award) -> Award:
    """The same hand, won against a lead: it pays nothing, extras included.

    `counted` stays what it would have paid.
    """
    was = award.reason
    if "count" in was.values:
        reason = Note(was.code, {**was.values, "points": 0, "count": "run-broken"})
    else:
        reason = Note("run-broken", {"side": award.winner})
    nothing = (0,) * len(award.points)
    return replace(award, points=nothing, reason=reason, breaks_run=True)


def totals_after(totals: Sequence[int], award: Award | Paid) -> tuple[int, ...]:
    if award.breaks_run:
        return (0,) * len(totals)
    return tuple(map(sum, zip(totals, award.points, strict=True)))


def running_totals(awards: Iterable[Award | Paid], sides: int) -> list[tuple[int, ...]]:
    """The score before the first hand, and after each."""
    return list(accumulate(awards, totals_after, initial=(0,) * sides))
