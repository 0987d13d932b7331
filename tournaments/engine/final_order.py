"""One order for the whole field, whatever its stages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any

from scoring.engine.notes import Note
from tournaments.engine.across import Record, records
from tournaments.engine.facts import Facts
from tournaments.engine.standings import Row, shared_places
from tournaments.engine.tally import Tally

# Minus the number of the last stage played, the record in it, and the place. Lower is better.
Rank = tuple[int, Record, int]


def final_order(tables: Sequence[tuple[Facts, list[Row]]], *, by_record: bool) -> list[Row]:
    """From the tables of the stages begun. Each row adds up the entrant's whole tournament.

    Who reached a later stage stands higher. With `by_record`, those left behind in different groups
    are compared for each match played; otherwise the same place in each group is shared. The
    disqualified have no place, and a stage in which one was annulled gives them none.
    """
    ranked: dict[str, tuple[Rank, Row]] = {}
    tallies = defaultdict(list)
    struck = tables[-1][0].disqualified if tables else frozenset()
    for number, (facts, rows) in reversed(list(enumerate(tables, 1))):
        for row in rows:
            tallies[row.entrant].append(row.tally)
        placed = struck | facts.annulled | ranked.keys()
        rows = [row for row in rows if row.entrant not in placed]
        compared = by_record and len(facts.groups) > 1 and number < len(tables)
        for row, record in zip(rows, records(facts, rows, per_match=True), strict=True):
            ranked[row.entrant] = (-number, record if compared else (), row.place), row
    order = sorted(ranked.values(), key=lambda each: each[0])
    places = shared_places(rank for rank, _row in order)
    return [
        replace(
            row,
            place=place,
            group=1,
            tally=_sum(tallies[row.entrant]),
            reason=_reason(rank, row, below),
        )
        for place, (rank, row), below in zip_longest(places, order, order[1:])
    ]


def _sum(tallies: Sequence[Tally]) -> Tally:
    figures = (each.name for each in fields(Tally) if each.name != "opponents")
    sums: dict[str, Any] = {name: sum(getattr(each, name) for each in tallies) for name in figures}
    return Tally(**sums)


def _reason(rank: Rank, row: Row, below: tuple[Rank, Row] | None) -> Note:
    if not row.decided or below is None:
        return Note("last") if row.decided else row.reason
    if rank[0] != below[0][0]:
        return Note("later-stage")
    if row.group == below[1].group:
        return row.reason
    return Note("same-progress" if rank == below[0] else "other-group")
