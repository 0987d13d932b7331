"""Finding a club's players by the names that people type, and adding new ones."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club, Player
from scoring.names import TILDE, clean_name, fold, fold_licence, loose
from scoring.services.namesakes import marks_of

# Past this many names, one read of the whole roster is cheaper than a long query.
MANY_NAMES = 200
MOST_ALIKE = 6
# The answer that a name is none of the players whom it may be.
NEW = "new"
MARKED = re.compile(r"(.+?) ?\(([^()]+)\)")


def candidates(club: Club, names: Iterable[str]) -> dict[str, list[Player]]:
    """By each folded text that fits anyone, all whom it fits."""
    keys = {key for name in names if (key := fold(name))}
    players = club.players.all()
    if len(keys) < MANY_NAMES:
        bare = keys | {marked[1] for key in keys if (marked := MARKED.fullmatch(key))}
        players = players.filter(
            Q(key__in=bare)
            | Q(shared_key__in=bare)
            | Q(licence_key__in=set(map(fold_licence, keys)))
            | Q(nickname_key__in=keys)
        )
    roster = Roster(players)
    return {key: fitting for key in keys if (fitting := roster.fitting(key))}


class Roster:
    """Some players, in memory, by all that they can be called."""

    def __init__(self, players: Iterable[Player]) -> None:
        self.by_name: dict[str, list[Player]] = {}
        self.by_licence: dict[str, list[Player]] = {}
        self.by_nickname: dict[str, list[Player]] = {}
        self.by_loose_name: dict[str, list[Player]] = {}
        for player in players:
            self.add(player)

    def add(self, player: Player) -> None:
        for index, key in (
            (self.by_name, player.key),
            (self.by_name, player.shared_key),
            (self.by_licence, player.licence_key),
            (self.by_nickname, player.nickname_key),
        ):
            if key:
                index.setdefault(key, []).append(player)
        keys = (player.key, player.own_key, player.nickname_key)
        for key in dict.fromkeys(key.replace(TILDE, "") for key in keys if key):
            self.by_loose_name.setdefault(key, []).append(player)

    def twins(self, name: str) -> list[Player]:
        """Those whose name or nickname is this one but for an Ñ."""
        key = fold(name)
        alike = self.by_loose_name.get(loose(name), ())
        return [each for each in alike if key not in (each.key, each.own_key, each.nickname_key)]

    def alike(self, name: str, but: Collection[Player] = ()) -> list[Player]:
        """Those who may be meant: their name begins with this one, holds it, or is a slip away."""
        typed, known = loose(name), self.by_loose_name
        words = typed.split()
        keys = [key for key in known if key.startswith(typed)]
        keys += [key for key in known if all(word in key for word in words)]
        keys += get_close_matches(typed, known, cutoff=0.75)
        if len(words) == 1:
            slips = set(
                get_close_matches(typed, {w for key in known for w in key.split()}, cutoff=0.8)
            )
            keys += [key for key in known if slips.intersection(key.split())]
        players = dict.fromkeys(each for key in keys for each in known[key] if each not in but)
        return list(players)[:MOST_ALIKE]

    def fitting(self, key: str) -> list[Player]:
        """By name, else by licence, else by nickname."""
        return (
            self.by_name.get(key)
            or self.by_licence.get(key.replace(" ", ""))
            or self.by_nickname.get(key)
            or self._marked(key)
        )

    def _marked(self, key: str) -> list[Player]:
        """Any mark of theirs will do, so a name written down before its mark changed holds."""
        if not (marked := MARKED.fullmatch(key)):
            return []
        return [
            player
            for player in self.by_name.get(marked[1], ())
            if marked[2] in map(fold, [*marks_of(player), str(player.namesake_number or "")])
        ]


def find_players(club: Club, names: Iterable[str], field: str = "players") -> dict[str, Player]:
    """The known players, by the folded text. One that fits several is refused, with the choices."""
    typed = {fold(name): name for name in names}
    found = candidates(club, typed.values())
    for key, name in typed.items():
        if len(found.get(key, ())) > 1:
            raise which_one(name, found[key], field)
    return {key: players[0] for key, players in found.items()}


def which_one(typed: str, players: list[Player], field: str) -> BadInput:
    if players[0].nickname_key == fold(typed) != players[0].shared_key:
        message = _("“%(name)s” is the nickname of %(players)s. Use the full name.")
    else:
        message = _("More than one player is called “%(name)s”. Say which: %(players)s.")
    choices = [player.name for player in players]
    values = {"name": typed, "players": ", ".join(choices)}
    return BadInput(message % values, field, typed=typed, choices=choices)


def find_or_create_players(club: Club, names: list[str], field: str = "players") -> list[Player]:
    """One player for each name, in order. Call it inside `writing`."""
    names = [clean_name(name, field) for name in names]
    found = find_players(club, names, field)
    new = []
    for name in names:
        if (key := fold(name)) not in found:
            found[key] = Player(club=club, name=name, key=key)
            new.append(found[key])
    Player.objects.bulk_create(new)
    return [found[fold(name)] for name in names]
