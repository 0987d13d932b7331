"""Saving a file's games, with as little as can be left to do under the lock."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from scoring.engine.codec import write_rules
from scoring.engine.rules import Rules
from scoring.models import Game, Seat
from scoring.models.ids import new_id
from tournaments.importing.games import rules_of_table
from tournaments.importing.repeats import SeatedRow
from tournaments.install.bulk_sql import BATCH, insert_like
from tournaments.models import Import
from tournaments.services.core.games import SEAT, seat_rows
from tournaments.services.core.progress import Progress

GAME = (
    "id", "sitting", "origin_row", "totals", "winner", "pollona", "timed", "draws_allowed",
    "played_at",
)  # fmt: skip


def new_ids(count: int) -> list[str]:
    """In order, so that each batch touches few pages of the indexes."""
    return sorted(new_id() for _game in range(count))


def save_games(
    batch: Import, rules: Rules, games: Sequence[SeatedRow], ids: Sequence[str], progress: Progress
) -> None:
    """`ids` has at least one for each game."""
    noon_of, today = cache(batch.club.noon_of), batch.club.day_of()

    @cache
    def usual(target: int, sides: int, side_size: int) -> Game:
        return Game(
            club=batch.club,
            origin=batch.pk,
            rules=write_rules(rules_of_table(rules, target, sides, side_size)),
            result=Game.Result.TOTALS.value,
            started=True,
            finished=True,
        )

    for start in range(0, len(games), BATCH):
        alike, seats = defaultdict(list), []
        for index, (game, sides, digest) in enumerate(games[start : start + BATCH], start):
            pk, outcome = ids[index], game.outcome
            # At noon, and a millisecond apart, so that a day's games keep the file's order.
            at = noon_of(game.day or today) + datetime.timedelta(milliseconds=index)
            result = list(outcome.totals), outcome.winner, outcome.pollona, game.timed
            row = pk, pk, digest, *result, outcome.winner is None, at
            alike[game.target, len(sides), len(sides[0])].append(row)
            seats += seat_rows(pk, sides)
        for terms, rows in alike.items():
            insert_like(usual(*terms), GAME, rows)
        insert_like(Seat(), SEAT, seats)
        progress("games-saved", min(start + BATCH, len(games)), len(games))
