"""What a club's players and pairs are called."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q
from django.utils.functional import cached_property

from scoring.access import not_found
from scoring.models import Club, Player, Seat
from scoring.queries.merges import standing_merges
from tournaments.engine.match import Side
from tournaments.models import Attendance, Member
from tournaments.queries.records.results import CHUNK
from tournaments.queries.right_of_way import giving_way


def players_on_show(club: Club) -> list[Player]:
    """Those whom a public page names anyway: the rest of the roster is for members."""
    seen = Q()
    for model in (Seat, Member, Attendance):
        seen |= Q(Exists(model.objects.filter(player=OuterRef("pk"))))
    anonymized = club.changes.filter(game=None, action="player-anonymized")
    numbers = list(anonymized.values_list("values__name", flat=True))
    return list(club.players.filter(seen).exclude(name__in=numbers))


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

    def ids(self, side: Side) -> str:
        """All by which a phone may remember them: their own, and those merged into them."""
        return " ".join(each for player in side for each in (player, *self._merged.get(player, ())))

    @cached_property
    def _merged(self) -> dict[str, list[str]]:
        merged: dict[str, list[str]] = defaultdict(list)
        merges = standing_merges(self.club).reverse().values_list("values__gone", "values__kept")
        for gone, kept in merges:
            merged[kept] += [gone, *merged.pop(gone, ())]
        return merged
