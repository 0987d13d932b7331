"""Plays a night of winners-stay, and judges each seating by a record of its own."""

from itertools import count

from hypothesis import strategies as st

ACTIONS = ["finish"] * 5 + ["leave"] * 2 + ["arrive"] * 2 + ["set_tables"]
# An action, its choice, and whether the secretary then presses the button.
STEPS = st.tuples(st.sampled_from(ACTIONS), st.integers(0, 39), st.booleans())


class Referee:
    """`hall` is what is judged: see `Hall` in the engine's test."""

    def __init__(self, hall, people, tables):
        self.hall, self.clock, self.names = hall, count(), (f"P{n}" for n in count())
        # When each who waits began to; and the table at which they had just won, if any.
        self.since, self.won_at = {}, {}
        self.here, self.games = [], {}
        self.set_tables(tables - 1)
        for _person in range(people):
            self.arrive(0)

    def watch(self, steps):
        self.seat()
        for action, choice, then_seat in steps:
            getattr(self, action)(choice)
            if then_seat:
                self.seat()
        self.seat()

    def arrive(self, _choice):
        self.here.append(player := next(self.names))
        self.since[player] = next(self.clock)
        self.hall.arrive(player)

    def leave(self, choice):
        if self.here:
            player = self.here.pop(choice % len(self.here))
            self.since.pop(player, None)
            self.hall.leave(player)

    def set_tables(self, choice):
        self.tables = choice % 4 + 1
        self.hall.set_tables(self.tables)

    def finish(self, choice):
        if self.games:
            table, winner = sorted(self.games)[choice // 2 % len(self.games)], choice % 2
            pairs, now = self.games.pop(table), next(self.clock)
            self.since |= {player: now for pair in pairs for player in pair if player in self.here}
            self.won_at |= dict.fromkeys(pairs[winner], table)
            self.hall.finish(table, winner)

    def seat(self):
        before, new = dict(self.since), self.hall.seat()
        at = {player: table for table, pairs in new.items() for pair in pairs for player in pair}
        assert len(at) == 4 * len(new), "someone has two seats"
        assert at.keys() <= before.keys(), "someone was seated who was not waiting"
        assert all(table not in self.games and table <= self.tables for table in new)
        self.games |= new
        self.since = {player: since for player, since in before.items() if player not in at}

        empty = set(range(1, self.tables + 1)) - self.games.keys()
        assert not (empty and len(self.since) >= 4), "a table stands empty while four wait"

        # So nobody who comes later plays even once before one who waits, let alone twice.
        longest = min(self.since.values(), default=float("inf"))
        for player, table in at.items():
            stays = self.won_at.get(player) == table
            assert stays or before[player] <= longest, f"{player} jumped the queue"
        if new:
            assert min(before[player] for player in at) == min(before.values()), "passed over"
        for player, table in self.won_at.items():
            if table in new and player in before:
                assert at.get(player) == table, f"{player} won, and was put off their table"
        self.won_at = {p: t for p, t in self.won_at.items() if p not in at and t not in new}
