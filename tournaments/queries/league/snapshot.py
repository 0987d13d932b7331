"""One season of a league, read in as many queries for three divisions as for one."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.names import loose
from tournaments.engine.match import Verdict
from tournaments.engine.sanctions import Score
from tournaments.models import Appearance, Entrant, League, Match, Report, Round, Tournament
from tournaments.queries.snapshot import Snapshot, read_scores, snapshots_of


@dataclass(frozen=True)
class Fixture:
    """A match with its day and place. In a cup, its teams are those of the divisions."""

    match: Match
    round: Round
    tournament: Tournament
    teams: tuple[Entrant, Entrant]
    verdict: Verdict
    places: Sequence[Appearance]
    # A captain's card that waits for its answer.
    report: Report | None
    usual_hour: datetime.time | None

    @property
    def date(self) -> datetime.date | None:
        return self.match.day

    @property
    def hour(self) -> datetime.time | None:
        return self.usual_hour if self.match.hour is None else self.match.hour

    @property
    def venue(self) -> str:
        return self.match.venue or self.teams[0].venue

    @property
    def finished(self) -> bool:
        return self.verdict.finished

    @property
    def scores(self) -> list[Score]:
        """Of the games whose own winner is known."""
        unknown = read_scores(self.match.card) if self.match.only_total else []
        scores = read_scores(self.match.scores)
        return [each for each in scores if each.board and each not in unknown]

    @property
    def sender(self) -> Entrant | None:
        return self.teams[self.report.side - 1] if self.report and self.report.side else None

    def side_of(self, team: Entrant) -> int | None:
        return self.teams.index(team) + 1 if team in self.teams else None


class Clash(NamedTuple):
    date: datetime.date
    # The team's, or the venue's.
    name: str
    fixtures: list[Fixture]


class LeagueSnapshot:
    def __init__(self, league: League | None, tournaments: Sequence[Tournament] = ()) -> None:
        """With no league, it holds only the `tournaments` given."""
        self.league = league
        if league:
            tournaments = sorted(league.tournaments.all(), key=_divisions_first)
            for tournament in tournaments:
                tournament.club = league.club
        self.snapshots = snapshots_of(tournaments)
        self.divisions = [each for each in self.snapshots if each.tournament.division or not league]
        self.cups = [each for each in self.snapshots if each not in self.divisions]

    @classmethod
    def around(cls, tournament: Tournament) -> "LeagueSnapshot":
        if league := tournament.league:
            league.club = tournament.club
        return cls(league, [tournament])

    @cached_property
    def teams(self) -> dict[str, Entrant]:
        return {pk: team for each in self.divisions for pk, team in each.entrants.items()}

    def team_of(self, entrant: Entrant) -> Entrant:
        return self.teams.get(entrant.team_id or entrant.pk, entrant)

    def division_of(self, team: Entrant) -> Snapshot:
        return next(each for each in self.snapshots if team.pk in each.entrants)

    @property
    def has_calendar(self) -> bool:
        return any(each.rounds for each in self.divisions)

    def by_name(self, division: Snapshot) -> list[Entrant]:
        return sorted(division.entrants.values(), key=lambda team: loose(team.name))

    @property
    def teams_by_name(self) -> list[tuple[Tournament, list[Entrant]]]:
        return [(each.tournament, self.by_name(each)) for each in self.divisions]

    @property
    def has_results(self) -> bool:
        return any(each.verdict.played or each.report for each in self.fixtures)

    @cached_property
    def to_draw(self) -> list[Snapshot]:
        """The divisions whose calendar lacks matches."""
        stages = ((each, each.stages[0]) for each in self.divisions if not each.tournament.closed)
        return [
            each
            for each, stage in stages
            if not (each.rounds and stage.format.exhausted(each.facts(stage)))
        ]

    @property
    def is_over(self) -> bool:
        return all(each.tournament.finished for each in self.divisions)

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """By day. Those with none come last, by round."""
        tournaments = [each.tournament for each in self.snapshots]
        rows = {m.pk: m for m in Match.objects.filter(tournament__in=tournaments)}
        sent = Report.objects.filter(game=None, match__tournament__in=tournaments)
        reports, places = {report.match_id: report for report in sent}, defaultdict(list)
        for place in Appearance.objects.filter(round__tournament__in=tournaments).order_by("side"):
            places[place.match_id].append(place)
        found, hour = [], self.league.hour if self.league else None
        for snapshot in self.snapshots:
            for each in snapshot.matches:
                if each.id not in rows or not all(each.meeting.sides):
                    continue
                match, report = rows[each.id], reports.get(each.id)
                match.tournament, match.round = snapshot.tournament, each.round
                if report:
                    report.match = match
                home, away = (self.team_of(snapshot.entrants[s[0]]) for s in each.meeting.sides)
                of_match = match, each.round, snapshot.tournament, (home, away)
                found.append(
                    Fixture(*of_match, each.meeting.verdict, places[each.id], report, hour)
                )
        return sorted(found, key=lambda each: (each.date or datetime.date.max, each.round.number))

    def fixture(self, match_id: str) -> Fixture | None:
        return next((each for each in self.fixtures if each.match.pk == match_id), None)

    def fixtures_of(self, team: Entrant) -> list[Fixture]:
        return [each for each in self.fixtures if team in each.teams]

    @cached_property
    def clashes(self) -> list[Clash]:
        """The nights on which a team or a venue has two matches still to play."""
        nights: dict[tuple[datetime.date, object], Clash] = {}
        for each in self.fixtures:
            if each.date and not each.finished:
                needs: dict[object, str] = {team: team.name for team in each.teams}
                needs[loose(each.venue)] = each.venue
                for key, name in needs.items():
                    nights.setdefault((each.date, key), Clash(each.date, name, [])).fixtures.append(
                        each
                    )
        # Two matches of a team at its own venue are one clash.
        found = (each for each in reversed(nights.values()) if each.name and each.fixtures[1:])
        return [*{tuple(f.match for f in each.fixtures): each for each in found}.values()][::-1]


def _divisions_first(tournament: Tournament) -> tuple[bool, int, datetime.datetime]:
    return not tournament.division, tournament.division or 0, tournament.created_at
