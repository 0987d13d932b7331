"""The days of a league's rounds."""

import datetime
from collections.abc import Mapping

from scoring.access import not_found
from scoring.models import User
from tournaments.models import Round, Tournament
from tournaments.services.core.changing import changing


def date_rounds(
    *, tournament: Tournament, user: User | None, dates: Mapping[int, datetime.date | None]
) -> None:
    """By the round's number."""
    with changing(tournament, user) as action:
        rounds = list(action.tournament.rounds.filter(number__in=dates))
        if len(rounds) < len(dates):
            raise not_found()
        for round in rounds:
            round.date = dates[round.number]
        Round.objects.bulk_update(rounds, ["date"])
        action.record("rounds-dated")
