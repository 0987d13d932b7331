"""A club's finished games, read into memory in a fixed number of queries."""

import datetime
import sys
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from scoring.access import not_found
from scoring.models import Club, Game, Player, Seat
from tournaments.engine.match import Side
from tournaments.engine.rating import Ratings, rate
from tournaments.queries.cache import Cache

CHUNK = 5000


class Result(NamedTuple):
    id: str
    day: datetime.date
    target: int
    # Each side's players, in the order of their seats.
    sides: tuple[Side, ...]
    totals: tuple[int, ...]
    winner: int | None
    pollona: bool
    timed: bool
    in_tournament: bool

    def side_of(self, who: Side) -> int | None:
        """The side on which all of `who` sat."""
        return next(
            (n for n, side in enumerate(self.sides, 1) if all(p in side for p in who)), None
        )

    def against(self, side: int) -> int:
        """The best total of the other sides."""
        return max(total for n, total in enumerate(self.totals, 1) if n != side)


def played_games(games: QuerySet[Game]) -> QuerySet[Game]:
    """Nobody played a forfeit."""
    return games.filter(finished=True).exclude(result=Game.Result.FORFEIT)


def read_results(club: Club, games: QuerySet[Game]) -> list[Result]:
    """In the order of play. A game with a side of unnamed players is left out."""
    games, zone = played_games(games), club.zone
    seated: dict[str, list[str]] = defaultdict(list)
    seats = Seat.objects.filter(game__in=games).order_by("number").values_list("game", "player")
    for game, player in seats.iterator(CHUNK):
        seated[game].append(sys.intern(player))
    rows = games.order_by("played_at", "pk").values_list(
        "pk", "played_at", KT("rules__target"), KT("rules__players"),
        "totals", "winner", "pollona", "timed", "host",
    )  # fmt: skip
    results = []
    for pk, at, target, count, totals, winner, pollona, timed, host in rows.iterator(CHUNK):
        if len(players := seated.pop(pk, [])) == int(count):
            sides = tuple(tuple(players[side :: len(totals)]) for side in range(len(totals)))
            day, score = at.astimezone(zone).date(), tuple(totals)
            results.append(
                Result(pk, day, int(target), sides, score, winner, pollona, timed, bool(host))
            )
    return results


class Names:
    """What a club's players and pairs are called."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.players: dict[str, Player] = {player.pk: player for player in club.players.all()}
        self.teams = {
            frozenset(pair): name
            for name, *pair in club.teams.exclude(name="").values_list("name", "first", "second")
        }

    def side_named(self, first: str, second: str) -> Side:
        """A player or a pair, from the ids in an address."""
        who = (first, second) if second else (first,)
        if first == second or not all(player in self.players for player in who):
            raise not_found()
        return who

    def name(self, side: Side) -> str:
        # A page reads without the lock, so a player may have been merged away meanwhile.
        names = sorted(str(self.players.get(player, "?")) for player in side)
        return self.teams.get(frozenset(side)) or " / ".join(names)


class ClubSnapshot(Names):
    """A snapshot. `earlier` spares rating again the games that have not changed."""

    def __init__(self, club: Club, earlier: "ClubSnapshot | None" = None) -> None:
        self.results = read_results(club, club.games.all())
        super().__init__(club)
        self._rated: tuple[int, Ratings | None] = (0, None)
        if earlier:
            count, ratings = earlier._rated
            if self.results[:count] == earlier.results[:count]:
                self._rated = count, ratings

    @cached_property
    def ratings(self) -> Ratings:
        count, earlier = self._rated
        ratings = rate(((game.sides, game.winner) for game in self.results[count:]), earlier)
        self._rated = len(self.results), ratings
        return ratings


_shelf: Cache[ClubSnapshot] = Cache(kept=2)


def club_snapshot(club: Club) -> ClubSnapshot:
    return _shelf.get(club.pk, club.records_stamp, lambda earlier: ClubSnapshot(club, earlier))
