"""A club's finished games at one moment, and what they add up to."""

from collections.abc import Callable, Sequence

from scoring.models import Club
from tournaments.engine.rating import Ratings, rate
from tournaments.install.bulk_sql import one_moment
from tournaments.queries.cache import Cache
from tournaments.queries.records.names import Names
from tournaments.queries.records.past import Past, Total
from tournaments.queries.records.results import Result, read_results
from tournaments.queries.right_of_way import giving_way


class ClubSnapshot(Names):
    """With an `earlier` one whose past still stands, only the latest games are read."""

    def __init__(self, club: Club, earlier: "ClubSnapshot | None" = None) -> None:
        with one_moment():
            past: Past = earlier._past if earlier and earlier._past.stands(club) else Past()
            self._past: Past = past.caught_up(club)
            self._latest = read_results(self._past.later_games(club))
            super().__init__(club)
        self._ratings: Cache[Ratings] = Cache(kept=1)

    @property
    def results(self) -> list[Result]:
        return [*self._past.results, *self._latest]

    def total(self, add: Callable[..., Total], *options: object, kept: int = 1) -> Total:
        """`add(games, earlier, *options)` gives the total after some more games, and must leave
        `earlier`, which is None at first, as it is: other threads are reading it.

        The past's totals are kept for the last `kept` options, told apart by their `repr`.
        """
        return add(self._latest, self._past.total(add, *options, kept=kept), *options)

    @property
    def ratings(self) -> Ratings:
        """Worked out once, however many ask at a time."""
        return self._ratings.get("", "", lambda _none: self.total(_add_ratings))


def _add_ratings(games: Sequence[Result], earlier: Ratings | None) -> Ratings:
    return rate(((game.sides, game.winner) for game in giving_way(games)), earlier)


_snapshots: Cache[ClubSnapshot] = Cache(kept=2)


def club_snapshot(club: Club) -> ClubSnapshot:
    return _snapshots.get(club.pk, club.records_stamp, lambda earlier: ClubSnapshot(club, earlier))
