"""Schedules in which each player partners every other once and opposes them twice."""

from tournaments.engine.formats.rotating.history import Table

# First rounds, found by annealing: tables part at the commas, and each reads couple, couple.
# Every later round adds one to each number. Of 4k players the last stays put.
STARTERS = {
    4: "0 1 2 3",
    8: "0 5 3 4, 7 1 6 2",
    12: "0 5 11 3, 4 7 8 9, 2 6 1 10",
    16: "7 13 4 8, 0 10 12 14, 3 11 5 15, 6 9 2 1",
    20: "18 6 16 14, 17 8 11 19, 3 9 2 7, 15 0 1 12, 13 10 5 4",
    21: "6 18 14 15, 20 2 9 13, 16 10 11 1, 12 19 17 4, 8 3 7 5",
    24: "22 3 2 5, 7 0 12 21, 18 17 4 10, 16 8 20 9, 14 1 6 11, 19 23 13 15",
    28: "2 17 1 20, 4 22 24 11, 25 9 21 15, 6 23 18 14, 16 13 27 3, 19 26 5 0, 12 10 7 8",
    32: (
        "15 24 6 25, 1 16 8 21, 26 0 14 18, 27 17 23 3, 9 2 7 5, "
        "31 12 11 28, 13 10 4 29, 20 19 22 30"
    ),
    36: (
        "9 22 6 35, 23 5 29 18, 34 31 1 24, 4 19 20 15, 16 26 17 8, "
        "12 28 30 32, 14 10 7 0, 21 13 33 27, 3 2 25 11"
    ),
    40: (
        "24 11 25 13, 28 36 15 17, 31 27 23 9, 39 21 6 16, 32 4 20 26, "
        "8 5 34 14, 38 0 35 1, 22 29 2 19, 12 30 7 37, 18 3 33 10"
    ),
}
# Nine have no such round. Theirs turns in two digits of base three.
NINE = "1 2 3 6, 4 8 5 7"


def schedule(count: int) -> list[list[Table]] | None:
    """For players numbered from 0, where one is known. Of 4k+1 players each rests once."""
    if (starter := _starter(count)) is None:
        return None
    size = count if count % 2 else count - 1

    def turned(player: int, turn: int) -> int:
        if count == 9:
            return (player // 3 + turn // 3) % 3 * 3 + (player + turn) % 3
        return player if player == size else (player + turn) % size

    return [
        [((turned(a, t), turned(b, t)), (turned(c, t), turned(d, t))) for a, b, c, d in starter]
        for t in range(size)
    ]


def _starter(count: int) -> list[list[int]] | None:
    if stored := NINE if count == 9 else STARTERS.get(count):
        return [[int(player) for player in table.split()] for table in stored.split(",")]
    # Where some i² is −1, x and −x against ix and −ix have each difference as often as needed.
    root = next((i for i in range(count) if i * i % count == count - 1), None)
    if count % 4 != 1 or root is None:
        return None
    tables = ([x * unit % count for unit in (1, -1, root, -root)] for x in range(1, count))
    return [table for table in tables if table[0] == min(table)]
