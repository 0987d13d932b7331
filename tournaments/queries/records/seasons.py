"""A season's tables. With no season, those of all time."""

import datetime
from collections import Counter, defaultdict
from functools import cached_property

from django.db.models import F

from scoring.models import Club, Game
from tournaments.models import Attendance, MatchGame, Season, Tournament
from tournaments.queries.final_places import overall
from tournaments.queries.records.results import club_snapshot
from tournaments.queries.records.tables import Line, pair_table, player_table
from tournaments.queries.snapshot import Snapshot


def all_time(club: Club) -> Season:
    return Season(club=club, name=club.name, start=datetime.date.min, end=datetime.date.max)


def _who_played_for(event: Tournament) -> set[tuple[str, str]]:
    """Each player's name, with an entrant. One who stands in for an individual earns nothing."""
    found = set(event.members.values_list("player__name", "entrant"))
    if event.kind != Tournament.Kind.INDIVIDUALS:
        played = MatchGame.objects.filter(
            match__tournament=event,
            game__finished=True,
            game__seats__side=F("match__appearances__side"),
        ).exclude(game__result=Game.Result.FORFEIT)
        found.update(played.values_list("game__seats__player__name", "match__appearances__entrant"))
    return found


class SeasonTables:
    def __init__(self, season: Season) -> None:
        self.season, self.snapshot = season, club_snapshot(season.club)
        self.results = [
            result
            for result in self.snapshot.results
            if season.start <= result.day <= season.end
            and (season.with_tournaments or not result.in_tournament)
        ]

    @cached_property
    def players(self) -> list[Line]:
        season, attended = self.season, defaultdict(set)
        visits = Attendance.objects.filter(night__club=season.club)
        for player, at in visits.values_list("player", "night__started_at"):
            if season.start <= (day := season.club.day_of(at)) <= season.end:
                attended[player].add(day)
        return player_table(self.results, season.criteria, season.min_games, attended)

    @cached_property
    def pairs(self) -> list[Line]:
        placed = {line.who[0] for line in self.players if line.place}
        return pair_table(self.results, self.season.criteria, self.season.min_pair_games, placed)

    @cached_property
    def circuit(self) -> list[tuple[int, str, int, int]]:
        """Place, player's name, points for places in tournaments, and tournaments played.

        Those who share a place each get its points, and so does everyone who played for them.
        """
        season = self.season
        points: Counter[str] = Counter()
        entered: Counter[str] = Counter()
        events = season.club.tournaments.filter(
            finished=True, date__range=(season.start, season.end)
        )
        for event in events if season.place_points else ():
            awards = dict(enumerate(season.place_points, 1))
            won = {row.entrant: awards.get(row.place, 0) for row in overall(Snapshot(event))}
            best: dict[str, int] = {}
            for player, entrant in _who_played_for(event):
                if entrant in won:
                    best[player] = max(won[entrant], best.get(player, 0))
            points.update(best)
            entered.update(best.keys())
        ranked = sorted(points.items(), key=lambda each: (-each[1], each[0]))
        places: dict[int, int] = {}
        return [
            (places.setdefault(total, place), name, total, entered[name])
            for place, (name, total) in enumerate(ranked, 1)
        ]
