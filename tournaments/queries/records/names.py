"""What a club's players and pairs are called."""

from scoring.access import not_found
from scoring.models import Club, Player
from tournaments.engine.match import Side
from tournaments.queries.records.results import CHUNK
from tournaments.queries.right_of_way import giving_way


class Names:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.players: dict[str, Player] = {
            player.pk: player for player in giving_way(club.players.iterator(CHUNK))
        }
        self.teams = {
            frozenset(pair): name
            for name, *pair in club.teams.exclude(name="").values_list("name", "first", "second")
        }

    def side_named(self, first: str, second: str) -> Side:
        """A player or a pair, from the ids in an address."""
        who = (first, second) if second else (first,)
        if first == second or not all(player in self.players for player in who):
            raise not_found()
        return who

    def name(self, side: Side) -> str:
        # A page reads without the lock, so a player may have been merged away meanwhile.
        names = sorted(str(self.players.get(player, "?")) for player in side)
        return self.teams.get(frozenset(side)) or " / ".join(names)
