"""A club's games but for the latest: read and added up once, and kept while they stand.

The latest are left out because they seldom stand: tables finish in another order than they began,
and most corrections come within the evening.
"""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from scoring.models import Club, Game
from tournaments.models import MatchGame
from tournaments.queries.cache import Cache
from tournaments.queries.records.digest import digest_of
from tournaments.queries.records.results import Result, played_games, read_results

# From this many games to twice as many are not yet past.
LATEST = 200

Total = TypeVar("Total")
# A place in the order of play: a game's day and `played_at`.
Moment = tuple[datetime.date, datetime.datetime]


@dataclass(frozen=True)
class Past:
    """Ask its questions of the database inside `one_moment`, so that the answers agree."""

    # It holds the games that began before this.
    until: Moment | None = None
    results: Sequence[Result] = ()
    version: object = None
    # By the function that adds it up: each total, after how many games. A longer past shares them.
    _totals: dict[object, Cache[tuple[int, Any]]] = field(default_factory=dict)

    def stands(self, club: Club) -> bool:
        return self.until is not None and self.version == _version(club, self.until)

    def later_games(self, club: Club) -> QuerySet[Game]:
        if not self.until:
            return club.games.all()
        day, at = self.until
        return club.games.filter(day__gte=day).exclude(day=day, played_at__lt=at)

    def caught_up(self, club: Club) -> "Past":
        """A longer past, if enough has been played since this one."""
        later = played_games(self.later_games(club))
        # A game dated in the future must not make today's games past.
        moments = later.filter(day__lte=club.day_of()).order_by("-day", "-played_at")
        latest = list(moments.values_list("day", "played_at")[: 2 * LATEST + 1])
        if len(latest) <= 2 * LATEST:
            return self
        until = latest[LATEST - 1]
        results = [*self.results, *read_results(_before(later, until))]
        return Past(until, results, _version(club, until), self._totals)

    def total(self, add: Callable[..., Total], *options: object, kept: int) -> Total | None:
        """See `ClubSnapshot.total`. None if there are no games."""
        if not (count := len(self.results)):
            return None

        def extend(earlier: tuple[int, Total] | None) -> tuple[int, Total]:
            done, total = earlier if earlier and earlier[0] <= count else (0, None)
            return count, add(self.results[done:], total, *options)

        totals = self._totals.setdefault(add, Cache(kept))
        return totals.get(repr(options), str(count), extend)[1]


def _before(games: QuerySet[Game], until: Moment) -> QuerySet[Game]:
    """As a range of days less a part of the last, which the index can serve."""
    day, at = until
    return games.filter(day__lte=day).exclude(day=day, played_at__gte=at)


def _version(club: Club, until: Moment) -> object:
    """Read from the facts, so no writer need say what it changed, in whatever process it runs.

    A merge, its undoing and a change of players alter who sat in a game, but not its `updated_at`.
    Nor does a sanction.
    """
    day, at = until
    earlier = Q(game__day__lt=day) | Q(game__day=day, game__played_at__lt=at)
    reseated = Q(earlier, action="game-reseated")
    moves = club.changes.filter(Q(action__in=["players-merged", "players-unmerged"]) | reseated)
    games = digest_of(_before(club.games.all(), until))
    sanctioned = MatchGame.objects.filter(earlier, game__club=club, sanctions__isnull=False)
    sanctions = dict(sanctioned.values_list("game", "sanctions"))
    return list(moves.values_list("at", flat=True)), games, sanctions
