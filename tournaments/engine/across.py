"""Comparing entrants of different groups, who have not met: by their records alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tournaments.engine.facts import Facts
from tournaments.engine.standings import Ranking, Row
from tournaments.engine.tally import Tally
from tournaments.engine.tiebreaks import FEWER_IS_BETTER, HEAD_TO_HEAD, RECORD_CRITERIA, Values

# Figures that are for each match played already.
RATES = ("win_rate", "average")
# The criteria's figures. Lower is better.
Record = tuple[float, ...]


def groups_differ(facts: Facts) -> bool:
    """In size. One who was annulled gave nobody a match, and so is not counted."""
    return len({len(set(group) - facts.annulled) for group in facts.groups}) > 1


def compared(tally: Tally, criterion: str, per_match: bool) -> float:
    value: float = getattr(tally, criterion)
    return value / (tally.played or 1) if per_match and criterion not in RATES else value


def record_of(facts: Facts, tally: Tally, per_match: bool) -> Record:
    return tuple(
        compared(tally, name, per_match) * (1 if name in FEWER_IS_BETTER else -1)
        for name in facts.system.criteria
        if name in RECORD_CRITERIA
    )


def records(facts: Facts, rows: Iterable[Row], per_match: bool) -> Iterator[Record]:
    """None counts as better than the one above it, so that each group keeps its own order."""
    above: dict[int, Record] = {}
    for row in rows:
        record = record_of(facts, row.tally, per_match)
        above[row.group] = max(record, above.get(row.group, record))
        yield above[row.group]


def best_of_the_rest(facts: Facts, next_in_line: Sequence[Row]) -> list[Row]:
    """One table of those rows, at most one from each group. Each keeps its group's number."""
    own = {row.entrant: row for row in next_in_line}
    ranking = _Across(facts, {entrant: row.tally for entrant, row in own.items()}, lambda _: ())
    return [replace(row, group=own[row.entrant].group) for row in ranking.rows(list(own), 1)]


class _Across(Ranking):
    def measure(self, step: str | int, tied: Sequence[str]) -> tuple[str, Values | None]:
        if isinstance(step, str) and step in RECORD_CRITERIA:
            per_match = groups_differ(self.facts)
            return step, {each: compared(self.tallies[each], step, per_match) for each in tied}
        return (str(step), None) if step in HEAD_TO_HEAD else super().measure(step, tied)
