"""Tables of players and of pairs over some games, by the tournaments' own criteria."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from tournaments.engine.facts import Facts, Meeting
from tournaments.engine.match import Counted, Side, Terms, Verdict
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.engine.standings import Row, standings
from tournaments.models.season import SEASON_CRITERIA
from tournaments.queries.records.results import Result

# The entries of a table that one side of a game plays for.
Units = Callable[[Side], Side]
JOIN = "+"


@dataclass(slots=True)
class Extras:
    days: set[datetime.date] = field(default_factory=set)
    points_in_wins: int = 0
    points_in_losses: int = 0


@dataclass(frozen=True)
class Line:
    # None for one with too few games.
    place: int | None
    who: Side
    row: Row
    extras: Extras

    @property
    def win_average(self) -> float | None:
        return self.extras.points_in_wins / self.row.tally.won if self.row.tally.won else None

    @property
    def loss_average(self) -> float | None:
        return self.extras.points_in_losses / self.row.tally.lost if self.row.tally.lost else None


def player_table(
    results: Sequence[Result],
    criteria: Sequence[str] = SEASON_CRITERIA,
    min_games: int = 1,
    attended: Mapping[str, set[datetime.date]] | None = None,
) -> list[Line]:
    lines = _table(results, lambda side: side, criteria, lambda who, games: games >= min_games)
    for line in lines:
        line.extras.days.update((attended or {}).get(line.who[0], ()))
    return lines


def pair_table(
    results: Sequence[Result], criteria: Sequence[str], min_games: int, among: Collection[str]
) -> list[Line]:
    """The table of pairs. Only a pair of two players from `among` can have a place."""

    def qualifies(who: Side, games: int) -> bool:
        return games >= min_games and all(player in among for player in who)

    pairs = [result for result in results if len(result.sides[0]) == 2]
    return _table(pairs, cache(lambda side: (JOIN.join(sorted(side)),)), criteria, qualifies)


def _table(
    results: Sequence[Result],
    units: Units,
    criteria: Sequence[str],
    qualifies: Callable[[Side, int], bool],
) -> list[Line]:
    extras: dict[str, Extras] = defaultdict(Extras)
    games: Counter[str] = Counter()
    for result in results:
        for number, (side, total) in enumerate(zip(result.sides, result.totals, strict=True), 1):
            for unit in units(side):
                games[unit] += 1
                its = extras[unit]
                its.days.add(result.day)
                if result.winner == number:
                    its.points_in_wins += total
                elif result.winner:
                    its.points_in_losses += total
    groups: tuple[list[str], list[str]] = [], []
    for unit in sorted(games):
        groups[not qualifies(tuple(unit.split(JOIN)), games[unit])].append(unit)
    facts = Facts(
        Plan("round-robin"),
        tuple(map(tuple, groups)),
        PointSystem(criteria=tuple(criteria)),
        meetings=tuple(_meetings(results, units)),
    )
    lines = []
    for row in standings(facts):
        place = row.place if row.group == 1 else None
        lines.append(Line(place, tuple(row.entrant.split(JOIN)), row, extras[row.entrant]))
    return lines


def _meetings(results: Iterable[Result], units: Units) -> Iterator[Meeting]:
    """The games as meetings. Of three or four sides, each meets the best total of the rest."""
    terms = cache(Terms)

    @cache
    def verdict(ours: int, theirs: int, winner: int | None, pollona: bool) -> Verdict:
        game = Counted(((ours, theirs), (theirs, ours)), winner, pollona)
        return Verdict(True, winner, (game,), (), ())

    for result in results:
        if len(result.sides) == 2:
            sides = units(result.sides[0]), units(result.sides[1])
            outcome = verdict(*result.totals, result.winner, result.pollona)
            yield Meeting(0, sides, terms(result.target), outcome)
            continue
        for number, (side, total) in enumerate(zip(result.sides, result.totals, strict=True), 1):
            winner = result.winner and (1 if result.winner == number else 2)
            outcome = verdict(total, result.against(number), winner, result.pollona)
            yield Meeting(0, (units(side), ()), terms(result.target), outcome)
