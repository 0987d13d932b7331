"""What to call the sides of a match: by who sat in its games, not by who plays for them now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from scoring.names import joined_names
from tournaments.models import Appearance, Entrant, Match, MatchGame, Member, Tournament


@dataclass
class Side:
    # Each one's name, whether that is its own and not its players', and its present players.
    entrants: list[tuple[str, bool, list[str]]] = field(default_factory=list)
    # The game, whether the side was absent, and a player: game by game, in playing order.
    seats: list[tuple[str, bool, str]] = field(default_factory=list)

    @property
    def players(self) -> list[str]:
        """Those who sat in any of its games, or are to sit in the one due."""
        return list(dict.fromkeys(player for _game, absent, player in self.seats if not absent))

    def played_without(self, player: str) -> bool:
        games = {game for game, _absent, _player in self.seats}
        return games != {game for game, _absent, name in self.seats if name == player}

    def name(self, game: str = "", *, stand_ins: bool = True) -> str:
        """For one game, or for the match. An entrant's own name is followed by who sat for it, if
        they are not its present players."""
        seated = [player for its_game, _absent, player in self.seats if game in ("", its_game)]
        names = []
        for place, (name, is_own, members) in enumerate(self.entrants):
            sat = list(dict.fromkeys(seated[place :: len(self.entrants)]))
            if not is_own:
                names.append(joined_names(sat) or name)
            elif stand_ins and not set(sat).issubset(members):
                names.append(f"{name} ({joined_names(sat)})")
            else:
                names.append(name)
        return " + ".join(names)


def sides_of(tournament: Tournament, matches: Iterable[str]) -> dict[str, Sequence[Side]]:
    """By the match's id, in three queries."""
    sides: dict[str, Sequence[Side]] = {match: (Side(), Side()) for match in matches}
    places, members = Appearance.objects.filter(match__in=sides), defaultdict(list)
    named = Member.objects.filter(entrant__in=places.values("entrant"))
    for entrant, player in named.values_list("entrant", "player__name"):
        members[entrant].append(player)
    alone = tournament.kind == Tournament.Kind.INDIVIDUALS
    for match, side, entrant, name, own in places.values_list(
        "match", "side", "entrant", "entrant__name", "entrant__own_name"
    ):
        sides[match][(side or 1) - 1].entrants.append((name, own or alone, members[entrant]))
    links = MatchGame.objects.filter(match__in=sides).order_by(
        "board", "number", "game__seats__number"
    )
    for match, game, absent, side, player in links.values_list(
        "match", "game", "game__absent", "game__seats__side", "game__seats__player__name"
    ):
        if side:
            sides[match][side - 1].seats.append((game, side in absent, player))
    return sides


def names_of(sides: Sequence[Side], game: str = "") -> list[str]:
    return [side.name(game) for side in sides]


def side_names(match: Match, game: str = "") -> list[str]:
    return names_of(sides_of(match.tournament, [match.pk])[match.pk], game)


def entrant_of(tournament: Tournament, who: str) -> str | None:
    """Whose page a player has: their entrant's or, with none in play, that for which they last sat.

    `who` is a player's id, or an entrant's.
    """
    found = tournament.entrants.filter(Q(pk=who) | Q(members__player=who))
    own, status = found.values_list("pk", "status").first() or (None, None)
    links = MatchGame.objects.filter(match__tournament=tournament, game__seats__player=who)
    if status == Entrant.Status.PLAYING or not (link := links.order_by("match__round").last()):
        return own
    seat = link.game.seats.get(player=who)
    side = link.match.appearances.filter(side=seat.side)
    # Where partners rotate, a side's entrants take its seats in their order.
    return side[(seat.number - 1) // 2 % len(side)].entrant_id
