"""Which night a game outside any tournament is part of."""

from scoring.models import Game
from tournaments.models import Night


def join_night_under_way(game: Game) -> None:
    """A game begun during a night is part of it, and is on its day even past midnight.

    A night that is being copied from paper takes only what follows one of its own games.
    """
    at = game.played_at
    nights = Night.objects.filter(club=game.club, started_at__lte=at, ends_at__gt=at)
    night = nights.select_related("club").order_by("-started_at").first()
    if night and (night.is_live or (game.follows and game.follows.night == night.pk)):
        game.night, game.day = night.pk, night.day


def join_night_of_its_day(game: Game) -> None:
    """Of several on one day, the last that had begun by then."""
    nights = list(Night.objects.filter(club=game.club, day=game.day).order_by("started_at"))
    begun = [night for night in nights if night.started_at <= game.played_at] or nights[:1]
    game.night = begun[-1].pk if begun else ""
