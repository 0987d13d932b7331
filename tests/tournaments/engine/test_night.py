"""Winners stay is a fair queue, whoever comes and goes."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.fair_queue import STEPS, Referee
from tournaments.engine.night import Room, seat


def seated(queue, tables):
    held = {number: tuple(winners) for number, winners in tables.items()}
    room = Room(list(queue), held, Counter(), {})
    return {n: "".join(a + b) for n, (a, b) in seat(room, "winners", Random(0)).items()}


def test_six_winners_waiting_fill_a_table():
    assert seated("ABCDEF", {1: "CD", 2: "EF", 3: "AB"}) == {3: "ABCD"}


def test_a_winner_left_alone_stays_with_the_next_in_line():
    assert seated("XYZALM", {1: "A"}) == {1: "AXYZ"}


def test_winners_keep_their_table_though_an_empty_one_comes_first():
    assert seated("XYABLM", {1: "", 2: "AB"}) == {2: "ABXY"}


class Hall:
    """A night with no database."""

    def __init__(self):
        self.tables, self.queue, self.games, self.held = 0, [], {}, {}
        self.gone = set()

    def arrive(self, player):
        self.queue.append(player)

    def leave(self, player):
        self.gone.add(player)
        self.queue = [each for each in self.queue if each != player]

    def set_tables(self, count):
        self.tables = count

    def finish(self, table, winner):
        pairs = self.games.pop(table)
        self.held[table] = pairs[winner]
        self.queue += [p for p in (*pairs[winner], *pairs[1 - winner]) if p not in self.gone]

    def seat(self):
        free = {
            number: tuple(p for p in self.held.get(number, ()) if p in self.queue)
            for number in range(1, self.tables + 1)
            if number not in self.games
        }
        new = seat(Room(self.queue, free, Counter(), {}), "winners", Random(0))
        sitting = {player for pairs in new.values() for pair in pairs for player in pair}
        self.games |= new
        self.queue = [player for player in self.queue if player not in sitting]
        self.held = {
            number: [player for player in winners if player not in sitting]
            for number, winners in self.held.items()
            if number not in new
        }
        return new


@settings(max_examples=200)
@given(st.integers(4, 18), st.integers(1, 4), st.lists(STEPS, min_size=15, max_size=60))
def test_the_queue_is_fair_as_people_and_tables_come_and_go(people, tables, steps):
    Referee(Hall(), people, tables).watch(steps)
