"""Games as lists show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from scoring.models import Club, Game, Seat
from scoring.queries.lineup import name_sides


@dataclass(frozen=True)
class Summary:
    game: Game
    # A game with no club has no zone, and so no day.
    day: date | None
    # Name, total, and whether that side won.
    sides: list[tuple[str, int, bool]]
    # The ids of those who sat.
    players: Sequence[str] = ()


def games_of_club(club: Club) -> QuerySet[Game]:
    """Newest first. An event's games count from their first hand, if it names the players."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    named = Exists(Seat.objects.filter(game=OuterRef("pk")))
    games = club.games.filter(Q(host="") | Q(named, started=True))
    return games.order_by("-day", "-played_at", "pk").prefetch_related(seats)


def summarize(games: Iterable[Game], club: Club | None) -> list[Summary]:
    summaries = []
    for game in games:
        seats = list(game.seats.all()) if club else []
        names = name_sides(game, seats)
        sides = [
            (name, game.totals[side - 1], side == game.winner) for side, name in enumerate(names, 1)
        ]
        players = [seat.player_id for seat in seats]
        summaries.append(Summary(game, game.day if club else None, sides, players))
    return summaries
