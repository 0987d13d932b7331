"""Seating a club night, at which people come and go."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    # The free tables, each with the pair that has just won at it, if both are in the queue.
    tables: Mapping[int, Pair | None]
    partnered: Counter[frozenset[str]]
    ratings: Mapping[str, int]


def seat(room: Room, method: str, chance: Random) -> dict[int, Table]:
    if method == "winners":
        return _winners_stay(room)
    count = min(len(room.tables), len(room.queue) // 4)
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


def _winners_stay(room: Room) -> dict[int, Table]:
    staying = {player for pair in room.tables.values() for player in pair or ()}
    queue = [player for player in room.queue if player not in staying]
    seated = {}
    for number, winners in sorted(room.tables.items(), key=lambda table: table[1] is None):
        needed = 2 if winners else 4
        if len(queue) >= needed:
            (a, b, c, d), queue = list(winners or ()) + queue[:needed], queue[needed:]
            seated[number] = ((a, b), (c, d))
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
