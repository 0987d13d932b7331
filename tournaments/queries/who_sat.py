"""The seats of one match, entrant by entrant and game by game."""

from dataclasses import dataclass

from scoring.models import Player, Seat
from tournaments.models import Appearance, Match, MatchGame


@dataclass
class Sitting:
    """An entrant's seats in one game. An entrant with no named players has nobody in them."""

    link: MatchGame
    place: Appearance
    seats: list[int]
    players: list[Player]

    @property
    def key(self) -> str:
        return f"{self.link.game_id}-{self.place.entrant_id}"


def sittings_of(match: Match) -> list[Sitting]:
    """A deciding game that is still to be played is left out: it follows the first board."""
    size, places = match.tournament.side_size, list(match.appearances.select_related("entrant"))
    links = match.games.exclude(board__gt=match.round.boards, game__finished=False)
    seats = Seat.objects.filter(game__in=links.values("game")).select_related("player")
    seated = {(seat.game_id, seat.number): seat.player for seat in seats}
    sittings = []
    for link in links.select_related("game"):
        for side in (1, 2):
            # Sides alternate round the table, and a side's entrants take its seats in their order.
            for turn, place in enumerate(each for each in places if each.side == side):
                numbers = [side + 2 * (turn * size + seat) for seat in range(size)]
                players = [seated[link.game_id, n] for n in numbers if (link.game_id, n) in seated]
                sittings.append(Sitting(link, place, numbers, players))
    return sittings
