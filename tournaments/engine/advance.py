"""From one stage to the next: when it is over, who goes through, and in what order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.engine import across
from tournaments.engine.facts import Facts, Meeting, Seat
from tournaments.engine.formats.registry import format_of
from tournaments.engine.seeding import Entry
from tournaments.engine.standings import Row


@dataclass(frozen=True)
class Tie:
    """Entrants level on everything, of whom only `places` can go through."""

    # None for the best of the rest, who are of different groups.
    group: int | None
    entrants: tuple[str, ...]
    places: int
    # It is about their order in the group, by which more may go through as the best of the rest.
    for_order: bool = False


@dataclass(frozen=True)
class Cut:
    # Group by group, best first. None where an open match or a tie leaves it undecided.
    through: tuple[tuple[Seat, ...], ...]
    # All the others, by place in the group.
    out: tuple[Seat, ...]
    ties: tuple[Tie, ...]
    # The same two, by record across the groups.
    through_by_record: tuple[Entry, ...]
    out_by_record: tuple[Seat, ...]

    @property
    def decided(self) -> bool:
        return all(all(group) for group in self.through)


def open_meetings(facts: Facts) -> list[Meeting]:
    play_offs = [meeting for settlement in facts.settlements for meeting in settlement.meetings]
    return [meeting for meeting in (*facts.meetings, *play_offs) if not meeting.verdict.finished]


def is_over(facts: Facts) -> bool:
    return not open_meetings(facts) and format_of(facts.plan).exhausted(facts)


def champion(facts: Facts, *, ended: bool) -> str | None:
    """Of the last stage: the winner of its final, or whoever is first alone once it has ended."""
    if (format := format_of(facts.plan)).is_bracket:
        last = next(slot for slot in format.slots(facts) if slot.fixture.winner_tier == 1)
        if not last.winner:
            return None
    elif not ended:
        return None
    leaders = [row.entrant for row in format.table(facts) if row.place == 1]
    return leaders[0] if len(leaders) == 1 and leaders[0] not in facts.disqualified else None


def in_line(rows: Iterable[Row], passed_over: Collection[str]) -> list[list[Row]]:
    """Group by group. Those `passed_over` had left, so the next in line take their place."""
    staying = (row for row in rows if row.entrant not in passed_over)
    return [list(members) for _, members in groupby(staying, key=lambda row: row.group)]


def the_rest(facts: Facts, groups: Sequence[Sequence[Row]]) -> list[Row]:
    """The table of those next in line; empty unless the best of them go through."""
    line = facts.plan.advance
    if not (line and facts.plan.advance_extra):
        return []
    return across.best_of_the_rest(facts, [group[line] for group in groups if line < len(group)])


def cut(facts: Facts, passed_over: Collection[str], advance: int | None) -> Cut:
    """It is worked out as things stand, and then whatever may still change is left open."""
    # Entrants who are level and all go through are seeded by lot, never by name or id.
    shuffled = facts.chance("seeding").sample(facts.entrants, len(facts.entrants))
    lot = {entrant: index for index, entrant in enumerate(shuffled)}
    table = format_of(facts.plan).table(facts)
    table.sort(key=lambda row: (row.group, row.place, lot[row.entrant]))
    groups = in_line(table, passed_over)
    rest = the_rest(facts, groups)
    playing = {entrant for meeting in open_meetings(facts) for entrant in meeting.entrants}
    busy = {n for n, group in enumerate(facts.groups, 1) if not playing.isdisjoint(group)}
    ties, undecided = _undecided(facts, groups, rest, busy, advance)
    going = {row.entrant for group in groups for row in group[:advance]}
    going.update(row.entrant for row in rest[: facts.plan.advance_extra])

    def seat(row: Row) -> Seat:
        return None if row.entrant in undecided else row.entrant

    rows = [row for group in groups for row in group]
    place = {row.entrant: index for group in groups for index, row in enumerate(group)}
    records = across.records(facts, rows, across.groups_differ(facts))
    merit = {e: (record, place[e], lot[e]) for e, record in zip(place, records, strict=True)}
    # Any result to come may change the whole of this order.
    by_record = [
        (row, None if busy else seat(row)) for row in sorted(rows, key=lambda r: merit[r.entrant])
    ]
    by_place = sorted(rows, key=lambda row: place[row.entrant])
    return Cut(
        tuple(tuple(seat(row) for row in group if row.entrant in going) for group in groups),
        tuple(seat(row) for row in by_place if row.entrant not in going),
        tuple(ties),
        tuple((row.group, its) for row, its in by_record if row.entrant in going),
        tuple(its for row, its in by_record if row.entrant not in going),
    )


def _undecided(
    facts: Facts,
    groups: Sequence[Sequence[Row]],
    rest: Sequence[Row],
    busy: Collection[int],
    advance: int | None,
) -> tuple[list[Tie], set[str]]:
    """The ties to settle now, and all whose place they or a match to come leave open."""
    extra, per_match = facts.plan.advance_extra, across.groups_differ(facts)
    last_place = rest[:extra][-1].place if rest else 0
    hopeful = set() if busy else {row.entrant for row in rest if row.place <= last_place}
    ties, undecided, waiting = [], set[str](), bool(busy)
    for group in groups:
        number, line = group[0].group, advance or len(group)
        if number in busy:
            undecided.update(row.entrant for row in group)
            continue
        tie = _tie_on(line, group, facts, number)
        if rest and line < len(group):
            level = [row for row in group if row.place == group[line].place]
            # Level on totals from fewer matches is a better record, so it matters who is next.
            differ = len({across.record_of(facts, row.tally, per_match) for row in level}) > 1
            if differ or group[line].entrant in hopeful:
                tie = tie or _tie_on(line + 1, group, facts, number)
                tie = tie and replace(tie, for_order=True)
            waiting |= differ
        if tie:
            ties.append(tie)
            undecided.update(tie.entrants)
    if waiting:
        undecided.update(row.entrant for row in rest)
    elif tie := _tie_on(extra, rest, facts, None):
        # First it must be known who stands for each group.
        ties += [tie] if undecided.isdisjoint(tie.entrants) else []
        undecided.update(tie.entrants)
    return ties, undecided


def _tie_on(line: int, rows: Sequence[Row], facts: Facts, group: int | None) -> Tie | None:
    if line >= len(rows) or rows[line - 1].place != rows[line].place:
        return None
    level = {row.entrant for row in rows if row.place == rows[line].place}
    places = sum(row.entrant in level for row in rows[:line])
    return Tie(group, tuple(e for e in facts.entrants if e in level), places)
