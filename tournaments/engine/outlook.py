"""What an entrant needs in the last round. “Sure” is never said of what might fail.

The results of a match are split into bands: who wins, and by how much. Within a band each figure of
the table has a least and a greatest value, so the rivals who *might* finish ahead, or who *must*,
can be counted match by match. The clock and forfeits are among the results; later penalties,
corrections and withdrawals are not. From the first criterion that cannot be bounded, such as head
to head, a tie counts as unknown.

For the best of the rest, the same bounds tell how well the next in line of each other group might,
and must, finish.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from tournaments.engine.across import RATES, groups_differ
from tournaments.engine.facts import Facts, Meeting
from tournaments.engine.formats.registry import format_of
from tournaments.engine.match import Terms, judge
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Score
from tournaments.engine.standings import Row, standings
from tournaments.engine.tally import Tally, tally_meetings, tally_stage
from tournaments.engine.tiebreaks import BY_RIVALS, FEWER_IS_BETTER, RECORD_CRITERIA

BY_OUTCOME = ("wins", "match_points", "win_rate")
# Figures per match played, with the sum that is divided.
RATIOS = {"win_rate": "wins", "average": "points_for"}
Key = tuple[float, ...]
Marks = tuple[list[Key], list[Key]]
# max or min.
Pick = Callable[..., Any]


@dataclass(frozen=True)
class Outlook:
    """`state` is through, out, or what is enough: win, draw or loss. Else it is open."""

    state: str
    # The least to win by, or the most to lose by, counted up to the target; None for any.
    margin: int | None = None
    # Nothing but a win can get them through.
    must_win: bool = False


class Band(NamedTuple):
    winner: int | None
    least: int = 0
    most: int = 0
    absent: tuple[int, ...] = ()

    def halves(self) -> tuple["Band", "Band"]:
        middle = (self.least + self.most) // 2
        return self._replace(most=middle), self._replace(least=middle + 1)


FORFEITS = (Band(1, absent=(2,)), Band(2, absent=(1,)), Band(None, absent=(1, 2)))


class Outlooks:
    """`places` go through from each group. `most_points` is the most that a hand can pay, or None
    where bonuses and fouls leave the scores unbounded."""

    def __init__(
        self, facts: Facts, places: int, most_points: int | None, passed_over: frozenset[str]
    ) -> None:
        self.facts, self.places, self.most_points = facts, places, most_points or 0
        self.extra, self.per_match = facts.plan.advance_extra, groups_differ(facts)
        self.ignored = passed_over | facts.annulled | facts.disqualified
        self.open = [meeting for meeting in facts.meetings if not meeting.verdict.finished]
        self.tallies = tally_stage(facts)
        single = all(meeting.terms.is_one_game for meeting in self.open)
        known = set(RECORD_CRITERIA) - BY_RIVALS if single and most_points else set(BY_OUTCOME)
        system = facts.system
        if not single and (system.match_points_per_game or system.narrow_loss_points is not None):
            known.discard("match_points")
        self.criteria = tuple(takewhile(known.__contains__, facts.system.criteria))
        self._races: dict[int, _Race | None] = {}

    def of(self, entrant: str) -> Outlook | None:
        """None before the last round, and once there is nothing for them to wait for."""
        groups = enumerate(self.facts.groups)
        number = next((number for number, group in groups if entrant in group), None)
        if number is None or entrant in self.ignored:
            return None
        race = self._race_of(number)
        if not race or not (race.playing or (self.extra and self.open)):
            return None
        return _Case(self, race, entrant).outlook()

    def _race_of(self, number: int) -> "_Race | None":
        if number not in self._races:
            self._races[number] = self._race(number)
        return self._races[number]

    @cached_property
    def _is_all_drawn(self) -> bool:
        return format_of(self.facts.plan).exhausted(self.facts)

    def _race(self, number: int) -> "_Race | None":
        format, group = format_of(self.facts.plan), set(filter(None, self.facts.groups[number]))
        meetings = [meeting for meeting in self.open if group.issuperset(meeting.entrants)]
        playing = {each: meeting for meeting in meetings for each in meeting.entrants}
        if (
            format.is_bracket
            # A card is won by games, of which the bands know nothing.
            or self.facts.plan.games_per_match
            or format.side_size > 1
            or not (meetings or self.extra)
            or len(playing) < 2 * len(meetings)
            or not self._is_all_drawn
            # A margin on their sheet is not the one that will count.
            or not self.facts.sanctioned.isdisjoint(playing)
        ):
            return None
        marks = {each: self._marks((each,), None) for each in group - playing.keys()}
        for meeting in meetings:
            marks[meeting.entrants[0]] = self._marks(meeting.entrants, meeting)
        floors, ceilings = (
            sorted(key for its in marks.values() for key in its[end]) for end in (0, 1)
        )
        return _Race(number, playing, marks, floors, ceilings)

    def played(self, entrant: str, race: "_Race") -> int:
        """What their figures will be divided by, to compare them with another group's."""
        played = self.tallies[entrant].played + (entrant in race.playing)
        return max(played, 1) if self.per_match else 1

    def across(self, key: Key, played: int) -> Key:
        pairs = zip(self.criteria, key, strict=True)
        return tuple(value if name in RATES else value / played for name, value in pairs)

    @cached_property
    def table(self) -> list[list[Row]]:
        """Group by group, as things stand."""
        rows = [row for row in standings(self.facts) if row.entrant not in self.ignored]
        return [
            [row for row in rows if row.group == n] for n in range(1, self.facts.plan.groups + 1)
        ]

    @cached_property
    def next_in_line(self) -> dict[int, tuple[Key, Key] | None]:
        """For each group that has one, their worst and best finish; None if it cannot be told."""
        found: dict[int, tuple[Key, Key] | None] = {}
        for number, group in enumerate(self.facts.groups):
            members = set(filter(None, group)) - self.ignored
            if len(members) <= self.places:
                continue
            found[number], race = None, self._race_of(number)
            # Dividing keeps the group's order only if all will have played as many.
            if race and len(played := {self.played(each, race) for each in members}) == 1:
                floor, ceiling = (keys[-1 - self.places] for keys in (race.floors, race.ceilings))
                found[number] = self.across(floor, *played), self.across(ceiling, *played)
        return found

    def _marks(self, entrants: tuple[str, ...], meeting: Meeting | None) -> Marks:
        """What one of them, and what both, are sure to reach; and what one, and both, might."""
        rivals = [each for each in entrants if each not in self.ignored]
        bands = _bands(meeting.terms) if meeting else [Band(None)]

        def mark(end: int, over_results: Pick, over_rivals: Pick) -> Key:
            return _extreme(
                bands,
                over_results,
                lambda band: over_rivals(self.bounds(r, meeting, band)[end] for r in rivals),
            )

        picks = (max, min)[: len(rivals)]
        return [mark(0, min, pick) for pick in picks], [mark(1, max, pick) for pick in picks]

    def bounds(self, entrant: str, meeting: Meeting | None, band: Band) -> tuple[Key, Key]:
        """The worst and the best figures with which they can finish, more being better."""
        tally = self.tallies[entrant]
        worst = best = (0.0,) * len(self.criteria)
        if meeting:
            side = 1 if entrant in meeting.sides[0] else 2
            worst, best = _gain(
                self.facts.system, self.criteria, meeting.terms, self.most_points, band, side
            )
        played = max(tally.played + bool(meeting), 1)
        figures = [
            (_signed(tally, name), played if name in RATIOS else 1) for name in self.criteria
        ]
        low, high = (
            [(now + gain) / per for (now, per), gain in zip(figures, gains, strict=True)]
            for gains in (worst, best)
        )
        return tuple(low), tuple(high)


def _bands(terms: Terms) -> list[Band]:
    drawn = [Band(None)] if terms.draws_allowed else []
    return [Band(1, 1, terms.target), Band(2, 1, terms.target), *drawn, *FORFEITS]


def _extreme(bands: list[Band], pick: Pick, bound: Callable[[Band], Key]) -> Key:
    """The best or worst that a single margin gives. One side's best is the other's worst, so a wide
    band promises more than any margin in it; only the most promising is split."""
    narrow_first = -1 if pick is max else 1
    found = {band: (bound(band), narrow_first * (band.most - band.least)) for band in bands}
    while (band := pick(found, key=found.get)).least < band.most:
        del found[band]
        found |= {
            half: (bound(half), narrow_first * (half.most - half.least)) for half in band.halves()
        }
    return found[band][0]


@lru_cache(maxsize=4096)
def _gain(
    system: PointSystem,
    criteria: tuple[str, ...],
    terms: Terms,
    most_points: int,
    band: Band,
    side: int,
) -> tuple[Key, Key]:
    """The least and the most that a result in the band adds to each figure."""
    one_game, gains = Terms(terms.target, draws_allowed=terms.draws_allowed), []
    for totals in _corners(terms.target, most_points, band):
        pollona = max(totals) >= terms.target and not min(totals)
        score = Score(1, 1, totals, band.winner, pollona, band.absent)
        meeting = Meeting(1, (("1",), ("2",)), one_game, judge([score], one_game, system))
        tally = tally_meetings([str(side)], [meeting], system)[str(side)]
        gains.append([_signed(tally, name) for name in criteria])
    columns = list(zip(*gains, strict=True))
    return tuple(map(min, columns)), tuple(map(max, columns))


def _corners(target: int, most_points: int, band: Band) -> Iterator[tuple[int, int]]:
    """Scores among which every figure takes its least and its greatest value."""
    if band.winner is None or band.absent:
        yield from {(0, 0), (0, 0) if band.absent else (target - 1, target - 1)}
        return
    highest = max(target, target - 1 + most_points)
    for margin in {band.least, band.most, max(band.least, band.most - 1)}:
        for won, lost in ((margin, 0), (target, target - margin), (highest, target - margin)):
            yield (won, lost) if band.winner == 1 else (lost, won)


def _signed(tally: Tally, criterion: str) -> float:
    value: float = getattr(tally, RATIOS.get(criterion, criterion))
    return -value if criterion in FEWER_IS_BETTER else value


@dataclass(frozen=True)
class _Race:
    """One group's last round, worked out once for all its entrants."""

    group: int
    playing: dict[str, Meeting]
    # Of each match, by its first entrant; and of each who does not play.
    marks: dict[str, Marks]
    # All the marks, in order. Each stands for one entrant.
    floors: list[Key]
    ceilings: list[Key]


class _Case:
    def __init__(self, field: Outlooks, race: _Race, entrant: str) -> None:
        self.field, self.race, self.entrant = field, race, entrant
        self.own = race.playing.get(entrant)
        table = self.own.entrants if self.own else (entrant,)
        self.own_floors, self.own_ceilings = race.marks[table[0]]
        self.rivals = [each for each in table if each != entrant and each not in field.ignored]

    def outlook(self) -> Outlook:
        if self.own is None:
            rest = Band(None)
            return Outlook("through" if self.through(rest) else "out" if self.out(rest) else "open")
        terms, side = self.own.terms, 1 if self.entrant in self.own.sides[0] else 2
        bands = _bands(terms)
        if not any(_first_failing(self.through, band) for band in bands):
            return Outlook("through")
        hopeless = [band for band in bands if not _first_failing(self.out, band)]
        if hopeless == bands:
            return Outlook("out")
        must_win = all(band in hopeless for band in bands if band.winner != side)
        if short := _first_failing(self.through, Band(side, 1, terms.target), widest_first=True):
            if short.most == terms.target:
                return Outlook("open", must_win=must_win)
            return Outlook("win", short.most + 1, must_win)
        if terms.draws_allowed and not self.through(Band(None)):
            return Outlook("win", must_win=must_win)
        heavy = _first_failing(self.through, Band(3 - side, 1, terms.target))
        if heavy and heavy.least == 1:
            return Outlook("draw" if terms.draws_allowed else "win", must_win=must_win)
        return Outlook("loss", heavy.least - 1 if heavy else None)

    def through(self, band: Band) -> bool:
        """A tie on the line is not enough: it goes to a lot."""
        field = self.field
        worst, _best = field.bounds(self.entrant, self.own, band)
        ahead = self._might_be_ahead(worst, band)
        if ahead != field.places or not field.extra:
            return ahead < field.places
        mine = field.across(worst, field.played(self.entrant, self.race))
        return sum(not each or each[1] >= mine for each in self._others()) < field.extra

    def out(self, band: Band) -> bool:
        field = self.field
        _worst, best = field.bounds(self.entrant, self.own, band)
        ahead = self._must_be_ahead(best, band)
        if ahead != field.places or not field.extra:
            return ahead >= field.places
        mine = field.across(best, field.played(self.entrant, self.race))
        return sum(each[0] > mine for each in self._others() if each) >= field.extra

    def _might_be_ahead(self, worst: Key, band: Band) -> int:
        if not self.race.playing:
            return sum(gap <= 0 for gap in self._gaps()) - 1
        ahead = len(self.race.ceilings) - bisect_left(self.race.ceilings, worst)
        ahead -= sum(key >= worst for key in self.own_ceilings)
        return ahead + sum(self.field.bounds(r, self.own, band)[1] >= worst for r in self.rivals)

    def _must_be_ahead(self, best: Key, band: Band) -> int:
        if not self.race.playing:
            return sum(gap < 0 for gap in self._gaps())
        ahead = len(self.race.floors) - bisect_right(self.race.floors, best)
        ahead -= sum(key > best for key in self.own_floors)
        return ahead + sum(self.field.bounds(r, self.own, band)[0] > best for r in self.rivals)

    def _gaps(self) -> list[int]:
        """In a group that has finished: each one's place, less this entrant's."""
        places = {row.entrant: row.place for row in self.field.table[self.race.group]}
        return [place - places[self.entrant] for place in places.values()]

    def _others(self) -> list[tuple[Key, Key] | None]:
        return [its for number, its in self.field.next_in_line.items() if number != self.race.group]


def _first_failing(
    holds: Callable[[Band], bool], band: Band, widest_first: bool = False
) -> Band | None:
    """The first single margin at which `holds` cannot be shown."""
    if holds(band):
        return None
    if band.least == band.most:
        return band
    halves = band.halves()[:: -1 if widest_first else 1]
    return next(filter(None, (_first_failing(holds, half, widest_first) for half in halves)), None)
