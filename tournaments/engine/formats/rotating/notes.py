"""What is worth saying about a round: one note of each kind, however large the field."""

from collections.abc import Iterator, Sequence
from itertools import product

from scoring.engine.notes import Note
from tournaments.engine.formats.rotating.history import History, Table
from tournaments.engine.formats.rotating.limits import SEATS
from tournaments.engine.formats.rotating.turns import Turns

# Up to this many repeated couples get a note each.
MOST_COUPLES = 6


def on_rests(history: History, turns: Turns, seated: Sequence[int]) -> Iterator[Note]:
    playing = set(seated)
    idle = [player for player in history.present if player not in playing]
    waiting = turns.owed(idle)
    if waiting:
        code = "turn-to-rest" if turns.games_each else "turn-for-bye"
        yield Note(code, {"entrants": history.named(waiting)})
    if done := sorted(set(idle).difference(waiting)):
        yield Note("games-played", {"entrants": history.named(done)})
    later = turns.after(seated)
    if later.over and (short := later.owed(later.field)):
        yield Note("games-short", {"entrants": history.named(short)})


def on_repeats(history: History, tables: Sequence[Table]) -> Iterator[Note]:
    again = [couple for table in tables for couple in table if history.partnered(*couple)]
    if len(again) > MOST_COUPLES:
        yield Note("many-partners-repeat", {"count": len(again)})
    else:
        yield from (Note("partners-repeat", {"entrants": history.named(two)}) for two in again)
    facing = (two for table in tables for two in product(*table))
    if count := sum(other in history.opponents[one] for one, other in facing):
        yield Note("opponents-repeat", {"count": count})


def on_moves(history: History, tables: Sequence[Table], order: Sequence[int]) -> Iterator[Note]:
    """`order` is that of the standings, in which each four would make a table."""
    table_of = {p: index for index, (first, second) in enumerate(tables) for p in first + second}
    seated = (player for player in order if player in table_of)
    if down := [player for place, player in enumerate(seated) if table_of[player] > place // SEATS]:
        yield Note("moved-to-mix", {"entrants": history.named(down)})
