"""The days of a league's rounds."""

import datetime
from collections.abc import Mapping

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
            round.date = dates[round.number]
            date_games(tournament.club, round)
        Round.objects.bulk_update(rounds, ["date"])
        action.record("rounds-dated")


def date_games(club: Club, round: Round) -> None:
    """Totals may be copied long after their round, and must count in its season."""
    if round.date and round.date < club.day_of():
        links = MatchGame.objects.filter(match__round=round).values("game")
        noon = club.noon_of(round.date)
        Game.objects.filter(pk__in=links, result=Game.Result.TOTALS).update(played_at=noon)
