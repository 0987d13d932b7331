"""Tables of players and of pairs over some games, by the tournaments' own criteria."""

import datetime
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import cast

from tournaments.engine.facts import Facts, Meeting
from tournaments.engine.match import Side, Terms, Verdict, with_own_records
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Counted, Score, decide
from tournaments.engine.standings import Ranking, Row
from tournaments.engine.tally import Tally, add_meeting, buchholz
from tournaments.models.season import SEASON_CRITERIA
from tournaments.queries.records.results import Result
from tournaments.queries.right_of_way import giving_way

JOIN = "+"
SYSTEM = PointSystem()


@dataclass(slots=True)
class Record:
    """What the games of one player or pair add up to.

    What is long is kept in an array or a tuple, which the garbage collector need not walk: it
    stops every thread while it does.
    """

    tally: Tally = field(default_factory=Tally)
    # As ordinals.
    days: "array[int]" = field(default_factory=lambda: array("i"))
    points_in_wins: int = 0
    points_in_losses: int = 0

    def copy(self) -> "Record":
        tally = replace(self.tally, opponents=[*self.tally.opponents])
        return replace(self, tally=tally, days=self.days[:])


# By the id of a player, or the joined ids of a pair.
Records = Mapping[str, Record]
# The entries of a table that one side of a game plays for.
Units = Callable[[Side], Side]


@dataclass(frozen=True, slots=True)
class Line:
    # None for one with too few games.
    place: int | None
    who: Side
    row: Row
    record: Record
    attended: Collection[datetime.date] = ()

    @property
    def days(self) -> int:
        return len({day.toordinal() for day in self.attended}.union(self.record.days))

    @property
    def win_average(self) -> float | None:
        return self.record.points_in_wins / self.row.tally.won if self.row.tally.won else None

    @property
    def loss_average(self) -> float | None:
        return self.record.points_in_losses / self.row.tally.lost if self.row.tally.lost else None


def player_records(games: Iterable[Result], earlier: Records | None = None) -> Records:
    return _add(games, earlier or {}, _each_player)


def pair_records(games: Iterable[Result], earlier: Records | None = None) -> Records:
    return _add(_in_pairs(games), earlier or {}, cache(_the_pair))


def player_table(
    games: Iterable[Result],
    criteria: Sequence[str] = SEASON_CRITERIA,
    min_games: int = 1,
    attended: Mapping[str, set[datetime.date]] | None = None,
    records: Records | None = None,
) -> list[Line]:
    """Given the `records` of the games, it goes through them only for a head to head."""
    if records is None:
        games = list(games)
        records = player_records(games)
    lines = _table(games, records, _each_player, criteria, lambda who, played: played >= min_games)
    return [replace(line, attended=(attended or {}).get(line.who[0], ())) for line in lines]


def pair_table(
    games: Iterable[Result],
    criteria: Sequence[str],
    min_games: int,
    among: Collection[str],
    records: Records,
) -> list[Line]:
    """The table of pairs. Only a pair of two players from `among` can have a place."""

    def qualifies(who: Side, played: int) -> bool:
        return played >= min_games and all(player in among for player in who)

    return list(_table(_in_pairs(games), records, cache(_the_pair), criteria, qualifies))


def _in_pairs(games: Iterable[Result]) -> Iterator[Result]:
    return (game for game in giving_way(games) if len(game.sides[0]) == 2)


def _each_player(side: Side) -> Side:
    return side


def _the_pair(side: Side) -> Side:
    return (JOIN.join(sorted(side)),)


def _add(games: Iterable[Result], earlier: Records, units: Units) -> Records:
    """The records that change are copied first, and the rest are shared with `earlier`."""
    changed: dict[str, Record] = {}
    tallies: dict[str, Tally] = {}
    for game in giving_way(games):
        for number, side in enumerate(game.sides, 1):
            for unit in units(side):
                if (record := changed.get(unit)) is None:
                    record = changed[unit] = earlier[unit].copy() if unit in earlier else Record()
                    tallies[unit] = record.tally
                record.days.append(game.day.toordinal())
                own = game.seen_by((unit,)) if game.sheet else game
                if own.winner == number:
                    record.points_in_wins += own.totals[number - 1]
                elif own.winner:
                    record.points_in_losses += own.totals[number - 1]
        for meeting in _meetings(game, units):
            add_meeting(tallies, meeting, SYSTEM)
    for tally in giving_way(tallies.values()):
        tally.opponents = cast("list[str]", tuple(tally.opponents))
    return {**earlier, **changed}


def _table(
    games: Iterable[Result],
    records: Records,
    units: Units,
    criteria: Sequence[str],
    qualifies: Callable[[Side, int], bool],
) -> Iterator[Line]:
    wins = {unit: record.tally.wins for unit, record in giving_way(records.items())}
    tallies: dict[str, Tally] = {}
    groups: tuple[list[str], list[str]] = [], []
    for unit in giving_way(sorted(records)):
        tally = records[unit].tally
        tallies[unit] = replace(tally, buchholz=buchholz(tally, wins))
        groups[not qualifies(tuple(unit.split(JOIN)), tally.played)].append(unit)

    @cache
    def by_first_side() -> dict[str, list[Result]]:
        found = defaultdict(list)
        for game in giving_way(games):
            for unit in units(game.sides[0]):
                found[unit].append(game)
        return found

    def meetings_of(tied: Sequence[str]) -> Iterator[Meeting]:
        among = set(tied)
        theirs = (game for unit in tied for game in by_first_side()[unit])
        between = {g.id: g for g in giving_way(theirs) if not among.isdisjoint(units(g.sides[1]))}
        for game in giving_way(between.values()):
            yield from _meetings(game, units)

    facts = Facts(
        Plan("round-robin"), tuple(map(tuple, groups)), PointSystem(criteria=tuple(criteria))
    )
    for row in giving_way(Ranking(facts, tallies, meetings_of)):
        place = row.place if row.group == 1 else None
        yield Line(place, tuple(row.entrant.split(JOIN)), row, records[row.entrant])


_terms = cache(Terms)


def _meetings(game: Result, units: Units) -> Iterator[Meeting]:
    """A game as meetings. Of three or four sides, each meets the best total of the rest."""

    def meeting(sides: tuple[Side, Side], ours: int, theirs: int, winner: int | None) -> Meeting:
        counted = Counted(((ours, theirs), (theirs, ours)), winner, game.pollona)
        return Meeting(0, sides, _terms(game.target), Verdict(True, winner, (counted,), (), ()))

    if len(game.sides) == 2:
        sides = units(game.sides[0]), units(game.sides[1])
        if game.sheet:
            yield Meeting(
                0, sides, _terms(game.target), _sanctioned(game.sheet, game.target, sides)
            )
        else:
            yield meeting(sides, game.totals[0], game.totals[1], game.winner)
        return
    for number, (side, total) in enumerate(zip(game.sides, game.totals, strict=True), 1):
        winner = game.winner and (1 if game.winner == number else 2)
        yield meeting((units(side), ()), total, game.against(number), winner)


def _sanctioned(sheet: Score, target: int, sides: tuple[Side, Side]) -> Verdict:
    """A pair's record has nothing that fell on one of its players alone."""
    counted = decide(sheet, target)
    verdict = Verdict(True, counted.winner, (counted,), (), (), counted.both_lose)
    return with_own_records(verdict, target) if len(sides[0]) > 1 else verdict
