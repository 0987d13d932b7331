"""The days on which a tournament's games count."""

import datetime
from collections import defaultdict

from tournaments.models import MatchGame, Tournament


def days_by_round(tournament: Tournament) -> dict[int, list[datetime.date]]:
    """Of the games with a score, by the round's number."""
    links = MatchGame.objects.filter(match__tournament=tournament, game__started=True)
    rows = links.values_list("match__round__number", "game__day").order_by("game__day").distinct()
    days = defaultdict(list)
    for number, day in rows:
        days[number].append(day)
    return dict(days)
