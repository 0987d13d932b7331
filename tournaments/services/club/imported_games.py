"""Saving a file's games, with as little as can be left to do under the lock."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from scoring.engine.codec import write_rules
from scoring.engine.game import GameState, start
from scoring.engine.paper import Row, end_of, score_rows
from scoring.engine.rules import Rules
from scoring.models import Club, Game, Hand, Seat
from scoring.models.ids import new_id
from scoring.queries.sheet import Line, lines_of
from scoring.wording import refusing
from tournaments.importing.games import GameRow, rules_of_table
from tournaments.importing.repeats import SeatedRow
from tournaments.install.bulk_sql import BATCH, insert_like
from tournaments.models import Import
from tournaments.services.core.games import SEAT, seat_rows
from tournaments.services.core.progress import Progress

GAME = (
    "id", "sitting", "origin_row", "totals", "winner", "pollona", "timed", "draws_allowed",
    "day", "played_at",
)  # fmt: skip
HAND = ("game_id", "number", "entry", "award")
# On a day with games from this hour on, those before dawn came after them.
EVENING = datetime.time(18)


def new_ids(count: int) -> list[str]:
    """In order, so that each batch touches few pages of the indexes."""
    return sorted(new_id() for _game in range(count))


def save_games(
    batch: Import, rules: Rules, games: Sequence[SeatedRow], ids: Sequence[str], progress: Progress
) -> None:
    """`ids` has at least one for each game."""
    club, today = batch.club, batch.club.day_of()
    noon_of = cache(club.noon_of)
    nights = {game.day for game, *_rest in games if game.hour and game.hour >= EVENING}

    def moment(game: GameRow, day: datetime.date) -> datetime.datetime:
        """Games with the same hour, or with none, keep the file's order."""
        if game.hour is None:
            return noon_of(day) + datetime.timedelta(milliseconds=game.position)
        late = game.hour_apart and game.hour < Club.DAWN and game.day in nights
        at = datetime.datetime.combine(day + datetime.timedelta(days=late), game.hour, club.zone)
        return at + datetime.timedelta(microseconds=game.position)

    @cache
    def usual(target: int, sides: int, side_size: int, by_hands: bool) -> Game:
        return Game(
            club=batch.club,
            origin=batch.pk,
            rules=write_rules(rules_of_table(rules, target, sides, side_size)),
            result=(Game.Result.HANDS if by_hands else Game.Result.TOTALS).value,
            started=True,
            finished=True,
        )

    for first in range(0, len(games), BATCH):
        alike, seats, hands = defaultdict(list), [], []
        for index, (game, sides, digest) in enumerate(games[first : first + BATCH], first):
            pk, outcome = ids[index], game.outcome
            day = game.day or today
            result = list(outcome.totals), outcome.winner, outcome.pollona, game.timed
            row = pk, pk, digest, *result, outcome.winner is None, day, moment(game, day)
            alike[game.target, len(sides), len(sides[0]), bool(game.hands)].append(row)
            seats += seat_rows(pk, sides)
            if game.hands:
                own = rules_of_table(rules, game.target, len(sides), len(sides[0]))
                lines, _state = written_hands(own, game.hands)
                hands += [(pk, n, line.entry, line.award) for n, line in enumerate(lines, 1)]
        for terms, rows in alike.items():
            insert_like(usual(*terms), GAME, rows)
        insert_like(Seat(), SEAT, seats)
        insert_like(Hand(), HAND, hands)
        progress("games-saved", min(first + BATCH, len(games)), len(games))


def written_hands(rules: Rules, hands: Sequence[Sequence[int]]) -> tuple[list[Line], GameState]:
    """From each hand's points by side, with any extras already in them."""
    with refusing():
        scored = score_rows(start(rules), [Row(*each) for each in enumerate(hands, 1)])
        return lines_of(scored), end_of(start(rules), scored)
