"""The days of a league's rounds."""

import datetime
from collections.abc import Mapping

from django.db.models import Min, QuerySet

from scoring.access import not_found
from scoring.models import Club, Game, User
from tournaments.models import MatchGame, Round, Tournament
from tournaments.services.running import running


def date_rounds(
    *, tournament: Tournament, user: User | None, dates: Mapping[int, datetime.date | None]
) -> None:
    """By the round's number."""
    with running(tournament, user) as action:
        rounds = list(action.tournament.rounds.filter(number__in=dates))
        if len(rounds) < len(dates):
            raise not_found()
        for round in rounds:
            if round.date != dates[round.number]:
                round.date = dates[round.number]
                links = MatchGame.objects.filter(match__round=round)
                date_games(tournament.club, round, Game.objects.filter(pk__in=links.values("game")))
        Round.objects.bulk_update(rounds, ["date"])
        action.record("rounds-dated")


def date_games(club: Club, round: Round, games: QuerySet[Game]) -> None:
    """Totals may be copied long after their round, and must count in its season."""
    copied = games.filter(result=Game.Result.TOTALS).annotate(written=Min("changes__at"))
    for game, written in copied.exclude(written=None).values_list("pk", "written"):
        day = round.date
        played_at = club.noon_of(day) if day and day < club.day_of(written) else written
        Game.objects.filter(pk=game).update(played_at=played_at)
