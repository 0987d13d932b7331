"""A club night as it stands: who is playing, and who waits."""

import datetime
from collections import Counter
from functools import cached_property

from django.db.models import Prefetch

from scoring.models import Change, Game, Player, Seat
from scoring.queries.listing import Summary, summarize
from tournaments.engine.night import Pair, Room
from tournaments.models import Night
from tournaments.queries.records.results import read_results
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.records.tables import Line, player_table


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

    @cached_property
    def queue(self) -> list[Player]:
        """The longest wait first; of those who got up together, who has played least."""
        since = {visit.player: visit.arrived_at for visit in self.visits if visit.present}
        played: Counter[Player] = Counter()
        for game in self.games:
            for seat in game.seats.all():
                played[seat.player] += 1
                if not game.finished:
                    since.pop(seat.player, None)
                elif seat.player in since:
                    ended = self._first_ended.get(game.pk, game.updated_at)
                    since[seat.player] = max(since[seat.player], ended)
        return sorted(since, key=lambda player: (since[player], played[player]))

    @property
    def can_seat(self) -> bool:
        taken = {self.table_of(game) for game in self.games if not game.finished} - {None}
        has_room = not self.night.tables or len(taken) < self.night.tables
        return self.night.is_open and has_room and len(self.queue) >= 4

    @property
    def table(self) -> list[Line]:
        return player_table(read_results(self.night.club, self.night.games))

    def room(self) -> Room:
        night, queue = self.night, [player.pk for player in self.queue]
        latest = {number: game for game in self.games if (number := self.table_of(game))}
        last_game = {seat.player_id: game for game in self.games for seat in game.seats.all()}

        def staying(game: Game | None) -> Pair | None:
            winners = _pairs(game)[game.winner - 1] if game and game.winner else ()
            stay = len(winners) == 2 and all(p in queue and last_game[p] == game for p in winners)
            return (winners[0], winners[1]) if stay else None

        numbers = range(1, (night.tables or len(latest) + len(queue) // 4) + 1)
        balanced = night.method == Night.Method.BALANCED
        ratings = club_snapshot(night.club).ratings if balanced else None
        return Room(
            queue,
            {n: staying(latest.get(n)) for n in numbers if n not in latest or latest[n].finished},
            Counter(frozenset(pair) for game in self.games for pair in _pairs(game)),
            {player: ratings.of(player).points for player in queue} if ratings else {},
        )


def _pairs(game: Game) -> list[tuple[str, ...]]:
    sides = range(1, len(game.totals) + 1)
    return [tuple(seat.player_id for seat in game.seats.all() if seat.side == s) for s in sides]
