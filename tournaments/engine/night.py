"""Seating a club night, at which people come and go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

Pair = tuple[str, str]
Table = tuple[Pair, Pair]
LOTS_TRIED = 30
# Rating points of imbalance that are put up with to spare two players a second game together.
REPEAT_COST = 200


@dataclass(frozen=True)
class Room:
    # Those who are here and not playing, the longest wait first.
    queue: Sequence[str]
    # The free tables, each with those in the queue whose last game was a win at it.
    tables: Mapping[int, tuple[str, ...]]
    partnered: Counter[frozenset[str]]
    ratings: Mapping[str, int]


def seat(room: Room, method: str, chance: Random) -> dict[int, Table]:
    count = min(len(room.tables), len(room.queue) // 4)
    if method == "winners":
        return _winners_stay(room, count)
    playing = list(room.queue[: 4 * count])
    if method == "balanced":
        chance.shuffle(playing)
        tables = _in_fours(room, sorted(playing, key=room.ratings.__getitem__, reverse=True), True)
    else:
        lots = (
            _in_fours(room, chance.sample(playing, len(playing)), False) for _ in range(LOTS_TRIED)
        )
        tables = min(lots, key=lambda lot: sum(_repeats(room, table) for table in lot))
    return dict(zip(room.tables, tables, strict=False))


def _winners_stay(room: Room, count: int) -> dict[int, Table]:
    """If not all the tables can be filled, those whose winners have waited longest are. The other
    winners take their turn like anyone else, so the longest wait always ends."""
    turn = {player: place for place, player in enumerate(room.queue)}

    def first_turn(number: int) -> int:
        return min((turn[player] for player in room.tables[number]), default=len(turn))

    filled = sorted(room.tables, key=first_turn)[:count]
    staying = {player for number in filled for player in room.tables[number]}
    line = (player for player in room.queue if player not in staying)
    seated = {}
    for number in filled:
        winners = room.tables[number]
        a, b, c, d = *winners, *islice(line, 4 - len(winners))
        seated[number] = (a, b), (c, d)
    return seated


def _in_fours(room: Room, players: Sequence[str], balanced: bool) -> list[Table]:
    def cost(table: Table) -> int:
        sums = [sum(room.ratings[p] for p in pair) if balanced else 0 for pair in table]
        return abs(sums[0] - sums[1]) + REPEAT_COST * _repeats(room, table)

    fours = (players[start : start + 4] for start in range(0, len(players), 4))
    return [
        min([((a, d), (b, c)), ((a, c), (b, d)), ((a, b), (c, d))], key=cost)
        for a, b, c, d in fours
    ]


def _repeats(room: Room, table: Table) -> int:
    return sum(room.partnered[frozenset(pair)] for pair in table)
