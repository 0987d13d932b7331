"""Giving a tournament's games their day of play."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Min
from django.db.models.functions import Coalesce

from scoring.models import Game
from tournaments.engine.days import day_of_play
from tournaments.install.bulk_sql import update_each
from tournaments.models import Match, MatchGame, Round, Tournament
from tournaments.services.core.games import games_in


class Dating(NamedTuple):
    """The date that a round goes by, and the number of the round that has it: 0 for the event."""

    date: datetime.date
    since: int


def datings(tournament: Tournament, rounds: Iterable[Round]) -> Iterator[tuple[Round, Dating]]:
    """`rounds` are in order, from the first."""
    dating = Dating(tournament.date, 0)
    for round in rounds:
        dating = Dating(round.date, round.number) if round.date else dating
        yield round, dating


def day_in(match: Match, written: datetime.date) -> datetime.date:
    """For a game whose first score is being written down."""
    tournament, round = match.tournament, match.round
    if date := match.date or round.date:
        return min(date, written)
    dated = tournament.rounds.filter(number__lt=round.number, date__isnull=False).last()
    dating = (
        Dating(dated.date, dated.number) if dated and dated.date else Dating(tournament.date, 0)
    )
    return _days(tournament, round, dating, {written})[written]


def follow_date(tournament: Tournament, round: Round, dating: Dating) -> None:
    """The round or one of its matches goes by another date now. So do its games,
    but for those with their own."""
    games = games_in(round).filter(own_day=False).exclude(revision=0)
    # 0.1.0 moved `played_at` to the round's date, so the history is asked first.
    rows = games.annotate(at=Coalesce(Min("changes__at"), "played_at")).values_list("pk", "at")
    written = {pk: tournament.club.day_of(at) for pk, at in rows}
    days = _days(tournament, round, dating, set(written.values()))
    moved = MatchGame.objects.filter(match__round=round, match__date__isnull=False)
    own = {game: date for game, date in moved.values_list("game", "match__date") if date}
    due = {pk: min(own[pk], day) if pk in own else days[day] for pk, day in written.items()}
    update_each(Game, "day", {pk: day.isoformat() for pk, day in due.items()})


def _days(
    tournament: Tournament, round: Round, dating: Dating, written: set[datetime.date]
) -> dict[datetime.date, datetime.date]:
    """The day of play, by the day of writing."""
    if round.date or all(day <= dating.date for day in written):
        return {day: min(dating.date, day) for day in written}
    since = MatchGame.objects.filter(
        match__tournament=tournament, match__round__number__gte=dating.since, game__started=True
    ).exclude(game__result=Game.Result.FORFEIT)
    at = since.aggregate(at=Min("game__played_at"))["at"]
    first = tournament.club.day_of(at) if at else min(written)
    league = any(stage.format.any_order(stage.plan) for stage in tournament.stages.all())
    if league and dating.since:
        # Each of its rounds has a day to itself.
        return {day: day for day in written}
    return {day: day_of_play(day, dating.date, first, league=league) for day in written}
