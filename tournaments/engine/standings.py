"""The table of a stage: who stands where, and why."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, tee, zip_longest

from scoring.engine.notes import Note
from tournaments.engine import tiebreaks
from tournaments.engine.facts import Facts
from tournaments.engine.tally import Tally, tally_stage

# Steps of the ordering that are no criteria of the organizer's.
STANDING = "standing"
PROGRESS = "progress"

# What was compared to place an entrant: each criterion reached, with the entrant's value.
Trail = tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    entrant: str
    # Groups count from 1.
    group: int
    tally: Tally
    trail: Trail
    # Why it stands above the next row.
    reason: Note
    # How its tie was broken: by a lot or a play-off.
    settled_by: str | None = None
    # A play-off left it level with another.
    tie_stands: bool = False
    # False while a bracket may still change its place, which pages then leave out.
    decided: bool = True

    def value(self, criterion: str) -> float | None:
        """Head to head has a value only where it was needed."""
        if criterion in tiebreaks.HEAD_TO_HEAD:
            return next((value for name, value in self.trail if name == criterion), None)
        return float(getattr(self.tally, criterion))

    def undecided(self) -> "Row":
        return replace(self, decided=False, reason=Note("undecided"))


def shared_places(figures: Iterable[object]) -> list[int]:
    """For figures in order, the best first: 1, 2, 2, 4."""
    first: dict[object, int] = {}
    return [first.setdefault(figure, place) for place, figure in enumerate(figures, 1)]


def standings(facts: Facts, progress: Mapping[str, int] | None = None) -> list[Row]:
    """Group by group. In a bracket `progress` orders the entrants, in place of the criteria."""
    return list(Ranking(facts, tally_stage(facts), lambda tied: facts.counted, progress))


class Ranking:
    """The rows of a table one by one, from records already added up."""

    def __init__(
        self,
        facts: Facts,
        tallies: Mapping[str, Tally],
        meetings_of: tiebreaks.MeetingsOf,
        progress: Mapping[str, int] | None = None,
    ) -> None:
        self.facts, self.tallies, self.meetings_of = facts, tallies, meetings_of
        self.progress = progress or {}
        criteria = facts.system.criteria if progress is None else (PROGRESS,)
        self.steps = (STANDING, *criteria, *range(len(facts.settlements)))

    def __iter__(self) -> Iterator[Row]:
        for number, group in enumerate(self.facts.groups, 1):
            yield from self.rows([entrant for entrant in group if entrant], number)

    def rows(self, entrants: list[str], group: int) -> Iterator[Row]:
        placed, following = tee(self.placed(entrants))
        next(following, None)
        for (place, entrant, trail, level), below in zip_longest(placed, following):
            reason = _reason(trail, below[2]) if below else Note("last", {})
            method, tally = _settlement_in(trail), self.tallies[entrant]
            settled_by, tie_stands = None if level else method, level and bool(method)
            yield Row(place, entrant, group, tally, trail, reason, settled_by, tie_stands)

    def placed(self, entrants: list[str]) -> Iterator[tuple[int, str, Trail, bool]]:
        """Each one's place and trail, and whether another is level with them."""
        place = 1
        for block, trail in self.split(entrants, 0, ()):
            for entrant in block:
                yield place, entrant, trail, len(block) > 1
            place += len(block)

    def split(self, tied: list[str], step: int, trail: Trail) -> Iterator[tuple[list[str], Trail]]:
        """Blocks of entrants that nothing separates, the best first."""
        if len(tied) < 2 or step == len(self.steps):
            yield tied, trail
            return
        name, values = self.measure(self.steps[step], tied)
        if values is None:
            yield from self.split(tied, step + 1, trail)
            return
        best_first = sorted(
            tied, key=values.__getitem__, reverse=name not in tiebreaks.FEWER_IS_BETTER
        )
        for value, level in groupby(best_first, key=values.__getitem__):
            block = list(level)
            again = name in tiebreaks.HEAD_TO_HEAD and len(block) < len(tied)
            yield from self.split(block, step + (not again), (*trail, (name, value)))

    def measure(self, step: str | int, tied: Sequence[str]) -> tuple[str, tiebreaks.Values | None]:
        facts = self.facts
        if isinstance(step, int):
            settlement = facts.settlements[step]
            return settlement.method, tiebreaks.by_settlement(settlement, tied, facts)
        if step == STANDING:
            struck = facts.annulled | facts.disqualified
            if struck.isdisjoint(tied):
                return step, None
            return step, {entrant: entrant not in struck for entrant in tied}
        if step == PROGRESS:
            return step, {entrant: self.progress.get(entrant, 0) for entrant in tied}
        if step in tiebreaks.HEAD_TO_HEAD:
            values = tiebreaks.head_to_head(
                step, tied, self.tallies, self.meetings_of, facts.system
            )
            return step, values
        return step, tiebreaks.by_record(step, tied, self.tallies)


def _settlement_in(trail: Trail) -> str | None:
    last = trail[-1][0] if trail else None
    return None if last in (*tiebreaks.CRITERIA, STANDING, PROGRESS) else last


def _reason(above: Trail, below: Trail) -> Note:
    level: dict[str, float] = {}
    for (name, mine), (_, theirs) in zip(above, below, strict=False):
        if mine != theirs:
            level.pop(name, None)
            return Note("ahead", {"level": level, "by": name, "mine": mine, "theirs": theirs})
        if name in tiebreaks.CRITERIA:
            level[name] = mine
    if _settlement_in(above):
        return Note("tie-stands", {})
    return Note("level" if level else "same-progress", {})
