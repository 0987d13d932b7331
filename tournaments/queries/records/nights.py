"""A club night as it stands: who is playing, and who waits."""

import datetime
from collections import Counter
from functools import cached_property

from django.db.models import Prefetch
from django.utils import timezone

from scoring.models import Change, Club, Game, Player, Seat
from scoring.queries.listing import Summary, summarize
from tournaments.engine.night import Room
from tournaments.models import Night
from tournaments.queries.records.results import read_results
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.records.tables import Line, player_table


def open_night(club: Club) -> Night | None:
    return club.nights.filter(ends_at__gt=timezone.now()).first()


class NightSnapshot:
    def __init__(self, night: Night) -> None:
        self.night = night
        seats = Prefetch("seats", Seat.objects.select_related("player"))
        self.games = list(night.games.order_by("played_at", "pk").prefetch_related(seats))
        self.visits = list(night.attendance.select_related("player"))

    def table_of(self, game: Game) -> int | None:
        return self.night.sittings.get(game.sitting)

    @property
    def in_play(self) -> list[tuple[int | None, Summary]]:
        games = [game for game in self.games if not game.finished]
        games.sort(key=lambda game: self.table_of(game) or 0)
        return list(zip(map(self.table_of, games), summarize(games, self.night.club), strict=True))

    @property
    def finished(self) -> list[Summary]:
        return summarize([game for game in reversed(self.games) if game.finished], self.night.club)

    @cached_property
    def unscored(self) -> set[str]:
        """The ids of those seated at a game with no score yet."""
        games = (game for game in self.games if not game.started)
        return {seat.player_id for game in games for seat in game.seats.all()}

    @cached_property
    def _first_ended(self) -> dict[str | None, datetime.datetime]:
        """A correction is not when its players got up."""
        corrected = [game for game in self.games if game.corrected]
        ends = Change.objects.filter(game__in=corrected, after__finished=True).order_by("-pk")
        return dict(ends.values_list("game", "at"))

    def _ended(self, game: Game) -> datetime.datetime:
        return self._first_ended.get(game.pk, game.updated_at)

    @cached_property
    def _waiting(self) -> dict[Player, tuple[datetime.datetime, Game | None]]:
        """Since when each has waited, and after which game; none, if it is since they came."""
        waiting: dict[Player, tuple[datetime.datetime, Game | None]] = {
            visit.player: (visit.arrived_at, None) for visit in self.visits if visit.present
        }
        for game in self.games:
            for seat in game.seats.all():
                if not game.finished:
                    waiting.pop(seat.player, None)
                elif seat.player in waiting and self._ended(game) >= waiting[seat.player][0]:
                    waiting[seat.player] = self._ended(game), game
        return waiting

    @cached_property
    def _winners(self) -> dict[str, Game]:
        """Where winners stay: those who have waited since winning a game, by id, with that game."""
        if self.night.method != Night.Method.WINNERS:
            return {}
        return {
            player.pk: game
            for player, (_since, game) in self._waiting.items()
            if game and game.winner and player.pk in _pairs(game)[game.winner - 1]
        }

    @cached_property
    def queue(self) -> list[Player]:
        """The longest wait first. Of those who got up together, winners if they stay; and then
        whoever has played least."""
        played = Counter(seat.player_id for game in self.games for seat in game.seats.all())
        return sorted(
            self._waiting,
            key=lambda who: (self._waiting[who][0], who.pk not in self._winners, played[who.pk]),
        )

    @cached_property
    def _free_tables(self) -> dict[int, tuple[str, ...]]:
        """Each with the winners who stay at it. They lose it once others have sat there."""
        latest = {number: game for game in self.games if (number := self.table_of(game))}
        taken = {self.table_of(game) for game in self.games if not game.finished}
        count = self.night.tables or max(latest, default=0) + len(self.queue) // 4
        free: dict[int, tuple[str, ...]] = {n: () for n in range(1, count + 1) if n not in taken}
        for player in self.queue:
            game = self._winners.get(player.pk)
            if game and (number := self.table_of(game)) in free and latest[number] == game:
                free[number] += (player.pk,)
        return free

    @property
    def turns(self) -> list[tuple[Player, int | None]]:
        """The queue, each with the table at which they have just won, if they may stay at it."""
        held = {player: n for n, winners in self._free_tables.items() for player in winners}
        return [(player, held.get(player.pk)) for player in self.queue]

    @property
    def can_seat(self) -> bool:
        return self.night.is_open and bool(self._free_tables) and len(self.queue) >= 4

    @property
    def table(self) -> list[Line]:
        return player_table(read_results(self.night.games))

    def room(self) -> Room:
        night, queue = self.night, [player.pk for player in self.queue]
        balanced = night.method == Night.Method.BALANCED
        ratings = club_snapshot(night.club).ratings if balanced else None
        return Room(
            queue,
            self._free_tables,
            Counter(frozenset(pair) for game in self.games for pair in _pairs(game)),
            {player: ratings.of(player).points for player in queue} if ratings else {},
        )


def _pairs(game: Game) -> list[tuple[str, ...]]:
    sides = range(1, len(game.totals) + 1)
    return [tuple(seat.player_id for seat in game.seats.all() if seat.side == s) for s in sides]
