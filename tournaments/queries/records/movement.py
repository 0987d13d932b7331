"""Who went up or down on the latest day of play."""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter

from tournaments.engine.match import Side
from tournaments.engine.rating import Ratings
from tournaments.engine.tally import Tally
from tournaments.queries.records.results import Result
from tournaments.queries.records.tables import Line, Record, Records
from tournaments.queries.right_of_way import giving_way

SUMS = tuple(each.name for each in fields(Tally) if each.name != "opponents")
# Places gained, or lost if negative. Those who kept theirs, or had none, are left out.
Moves = Mapping[Side, int]


def on_day(results: Sequence[Result], day: datetime.date) -> Sequence[Result]:
    day_of = attrgetter("day")
    return results[bisect_left(results, day, key=day_of) : bisect_right(results, day, key=day_of)]


def without(records: Records, latest: Records) -> Records:
    """Takes the latest games off again, which is far quicker than adding up all the others.

    Only the tallies are given, which is all that a ranking reads.
    """
    earlier = dict(records)
    for unit, last in giving_way(latest.items()):
        whole, part = earlier.pop(unit).tally, last.tally
        if whole.played > part.played:
            sums = {name: getattr(whole, name) - getattr(part, name) for name in SUMS}
            met = whole.opponents[: len(whole.opponents) - len(part.opponents)]
            earlier[unit] = Record(Tally(**sums, opponents=met))
    return earlier


def moves(before: Iterable[Line], now: Iterable[Line]) -> Moves:
    was = {line.who: line.place for line in giving_way(before)}
    return {
        line.who: earlier - line.place
        for line in giving_way(now)
        if line.place and (earlier := was.get(line.who)) and earlier != line.place
    }


def rating_changes(results: Sequence[Result], ratings: Ratings) -> dict[str, int]:
    """The points that each player gained or lost, if they had a rating before that day."""
    games = on_day(results, results[-1].day) if results else ()
    played = Counter(player for game in giving_way(games) for side in game.sides for player in side)
    lines = ((player, count, ratings.history[player]) for player, count in played.items())
    return {who: line[-1] - line[-1 - count] for who, count, line in lines if len(line) > count}
