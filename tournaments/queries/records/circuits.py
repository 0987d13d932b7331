"""Players ranked by their places in tournaments: a circuit's, or those of a season."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import F

from scoring.models import Club, Game, Player
from scoring.names import fold, loose
from tournaments.engine.circuit import Earned, Placing, totals
from tournaments.engine.standings import shared_places
from tournaments.models import Appearance, Circuit, MatchGame, Member, Tournament
from tournaments.queries.cache import Cache
from tournaments.queries.final_places import overall
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.snapshot import snapshots_of

# For a few lists of events: each of their pages, sortings and categories reads the same.
_placings: Cache[list[Placing]] = Cache(kept=16)


@dataclass(frozen=True)
class Standing:
    place: int
    player: Player
    points: Decimal
    # Their home club, or else the last for which they played.
    club: str
    results: list[tuple[Tournament, Earned]]

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def events(self) -> int:
        return len(self.results)


class ClubStanding(NamedTuple):
    place: int
    name: str
    points: Decimal
    players: int


class Ranking:
    def __init__(
        self,
        club: Club,
        weights: Mapping[Tournament, Decimal],
        awards: Sequence[int],
        best: int | None = None,
    ) -> None:
        """`weights` has the events in their order. Only those that are over count."""
        self.club, self.weights, self.awards, self.best = club, weights, awards, best
        self._events = {event.pk: event for event in weights if event.finished and awards}

    @classmethod
    def of(cls, circuit: Circuit) -> "Ranking":
        weights = {
            each.tournament: each.weight
            for each in circuit.events.select_related("tournament__league")
        }
        return cls(circuit.club, weights, circuit.place_points, circuit.best)

    @cached_property
    def _placed(self) -> list[Placing]:
        events = list(self._events.values())
        key, stamp = " ".join(self._events), " ".join(event.stamp for event in events)
        placings = _placings.get(key, stamp, lambda _old: list(_placings_in(events)))
        return [p._replace(weight=self.weights[self._events[p.event]]) for p in placings]

    @cached_property
    def _players(self) -> dict[str, Player]:
        return {player.pk: player for player in self.club.players.all()} if self._events else {}

    @property
    def categories(self) -> list[str]:
        names = {loose(name): name for each in self._placed for name in each.categories}
        return [names[key] for key in sorted(names)]

    def players(self, category: str = "") -> list[Standing]:
        """In a `category`, only the results that they had in it count."""
        placings = (
            each
            for each in self._placed
            if each.player in self._players
            and (not category or loose(category) in map(loose, each.categories))
        )
        found = totals(placings, self.awards, self.best)
        found.sort(key=lambda each: (-each.points, fold(self._players[each.player].name)))
        standings = []
        for total, place in zip(found, shared_places(each.points for each in found), strict=True):
            player, clubs = (
                self._players[total.player],
                (r.placing.club for r in total.results[::-1]),
            )
            results = [(self._events[each.placing.event], each) for each in total.results]
            club = player.home_club or next(filter(None, clubs), "")
            standings.append(Standing(place, player, total.points, club, results))
        return standings

    def clubs(self, category: str = "") -> list[ClubStanding]:
        """By the sum of their players' points."""
        points: dict[str, Decimal] = defaultdict(Decimal)
        names: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for each in self.players(category):
            if key := loose(each.club):
                names.setdefault(key, each.club)
                points[key] += each.points
                counts[key] += 1
        order = sorted(points, key=lambda key: (-points[key], key))
        places = zip(order, shared_places(map(points.get, order)), strict=True)
        return [ClubStanding(place, names[key], points[key], counts[key]) for key, place in places]


def _placings_in(events: Sequence[Tournament]) -> Iterator[Placing]:
    """Everyone who played for an entrant has its place. One who stands in for an individual earns
    nothing."""
    played = MatchGame.objects.filter(
        match__tournament__in=[e for e in events if e.kind != Tournament.Kind.INDIVIDUALS],
        game__finished=True,
        game__seats__side=F("match__appearances__side"),
    ).exclude(game__result=Game.Result.FORFEIT)
    sat = defaultdict(set)
    rows = played.order_by().values_list("match__appearances__entrant", "game__seats__player")
    for entrant_id, player in giving_way(rows.distinct()):
        sat[entrant_id].add(player)
    # A card may have no sheets, and a league's cup no squads of its own.
    cards = Appearance.objects.filter(
        match__tournament__in=events,
        match__finished=True,
        round__card__isnull=False,
        lineup__isnull=False,
    )
    for entrant_id, lineup in cards.values_list("entrant", "lineup"):
        sat[entrant_id].update(filter(None, lineup or ()))
    squads = Member.objects.filter(entrant__cup_entries__tournament__in=events)
    for entrant_id, player in squads.values_list("entrant__cup_entries", "player"):
        sat[entrant_id].add(player)
    for snapshot in giving_way(snapshots_of(events)):
        for row in overall(snapshot):
            entrant, event = snapshot.entrants[row.entrant], snapshot.tournament.pk
            for player in sat[entrant.pk].union(snapshot.members[entrant.pk]):
                yield Placing(
                    player, event, row.place, Decimal(1), tuple(entrant.tags), entrant.club
                )
