"""A season's tables. With no season, those of all time."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from scoring.models import Club
from tournaments.models import Attendance, Season
from tournaments.queries.cache import Cache
from tournaments.queries.records.circuits import Ranking, Standing
from tournaments.queries.records.movement import Moves, moves, on_day, without
from tournaments.queries.records.results import CHUNK, Result
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.records.tables import (
    Line,
    Records,
    pair_records,
    pair_table,
    player_records,
    player_table,
)
from tournaments.queries.right_of_way import giving_way

SPANS_KEPT = 3


def all_time(club: Club) -> Season:
    return Season(club=club, name=club.name, start=datetime.date.min, end=datetime.date.max)


def season_now(club: Club) -> Season:
    """Of those under way, the last to have begun. With none, all time."""
    today = club.day_of()
    return club.seasons.filter(start__lte=today, end__gte=today).first() or all_time(club)


class Span(NamedTuple):
    """Which games a season counts."""

    start: datetime.date
    end: datetime.date
    with_tournaments: bool

    def among(self, games: Sequence[Result]) -> Iterator[Result]:
        for game in giving_way(games):
            counts = self.with_tournaments or not game.in_tournament
            if counts and self.start <= game.day <= self.end:
                yield game


def _add_count(games: Sequence[Result], earlier: int | None, span: Span) -> int:
    return (earlier or 0) + sum(1 for _game in span.among(games))


def _add_players(games: Sequence[Result], earlier: Records | None, span: Span) -> Records:
    return player_records(span.among(games), earlier)


def _add_pairs(games: Sequence[Result], earlier: Records | None, span: Span) -> Records:
    return pair_records(span.among(games), earlier)


class SeasonTables:
    """The cached properties are Django's: with Python 3.11's, each club would wait for the rest."""

    def __init__(self, season: Season) -> None:
        self.season, self.snapshot = season, club_snapshot(season.club)
        self._span = Span(season.start, season.end, season.with_tournaments)
        self._parts: Cache[Any] = Cache(kept=8)

    def shared(self, part: str) -> Any:
        """One of the properties, worked out once however many ask at a time."""
        return self._parts.get(part, "", lambda _none: getattr(self, part))

    @cached_property
    def games(self) -> int:
        return self.snapshot.total(_add_count, self._span, kept=SPANS_KEPT)

    @cached_property
    def players(self) -> list[Line]:
        season = self.season
        records = self.snapshot.total(_add_players, self._span, kept=SPANS_KEPT)
        games = self._span.among(self.snapshot.results)
        return player_table(games, season.criteria, season.min_games, self._attended(), records)

    @cached_property
    def pairs(self) -> list[Line]:
        placed = {line.who[0] for line in self.players if line.place}
        records = self.snapshot.total(_add_pairs, self._span, kept=SPANS_KEPT)
        season, games = self.season, self._span.among(self.snapshot.results)
        return pair_table(games, season.criteria, season.min_pair_games, placed, records)

    @cached_property
    def last_day(self) -> datetime.date:
        """Of play; with no games, the season's first."""
        latest = self._span.among(self.snapshot.results[::-1])
        return next((game.day for game in latest), self.season.start)

    def _before_last_day(self) -> Iterator[Result]:
        games = self._span.among(self.snapshot.results)
        return takewhile(lambda game: game.day < self.last_day, games)

    def _on_last_day(self) -> Iterator[Result]:
        return self._span.among(on_day(self.snapshot.results, self.last_day))

    @cached_property
    def _players_before(self) -> list[Line]:
        now = {line.row.entrant: line.record for line in self.players}
        season, records = self.season, without(now, player_records(self._on_last_day()))
        return player_table(
            self._before_last_day(), season.criteria, season.min_games, records=records
        )

    @cached_property
    def players_moves(self) -> Moves:
        return moves(self._players_before, self.players)

    @cached_property
    def pairs_moves(self) -> Moves:
        placed = {line.who[0] for line in self._players_before if line.place}
        now = {line.row.entrant: line.record for line in giving_way(self.pairs)}
        records = without(now, pair_records(self._on_last_day()))
        season, games = self.season, self._before_last_day()
        before = pair_table(games, season.criteria, season.min_pair_games, placed, records)
        return moves(before, self.pairs)

    def _attended(self) -> dict[str, set[datetime.date]]:
        season, attended = self.season, defaultdict(set)
        days = dict(giving_way(season.club.nights.values_list("pk", "day").iterator(CHUNK)))
        visits = Attendance.objects.filter(night__club=season.club).order_by()
        for player, night in giving_way(visits.values_list("player", "night").iterator(CHUNK)):
            if night in days and season.start <= days[night] <= season.end:
                attended[player].add(days[night])
        return attended

    @cached_property
    def circuit(self) -> list[Standing]:
        """Its tournaments as a circuit in which all count, and weigh the same."""
        season = self.season
        events = season.club.tournaments.filter(date__range=(season.start, season.end))
        events = events.select_related("league").reverse()
        return Ranking(
            season.club, dict.fromkeys(events, Decimal(1)), season.place_points
        ).players()


# A large club's tables are slow to rank, and each sorting, page and search reads them.
_seasons: Cache[SeasonTables] = Cache(kept=SPANS_KEPT)


def season_tables(season: Season) -> SeasonTables:
    key = season.pk if season.is_saved else season.club_id
    return _seasons.get(key, season.club.records_stamp, lambda _earlier: SeasonTables(season))
