"""Finding a club's players by the names that people type, and adding new ones."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club, Player
from scoring.names import clean_name, fold

# Past this many names, one read of the whole roster is cheaper than a long query.
MANY_NAMES = 200


def find_players(club: Club, names: Iterable[str], field: str = "players") -> dict[str, Player]:
    """The known players, by folded name. A nickname serves if it is nobody else's."""
    typed = {fold(name): name for name in names if fold(name)}
    players = club.players.all()
    if len(typed) < MANY_NAMES:
        players = players.filter(Q(key__in=typed) | Q(nickname_key__in=typed))
    found = {player.key: player for player in players if player.key in typed}
    nicknamed: dict[str, list[Player]] = {}
    for player in players:
        if player.nickname_key in typed and player.nickname_key not in found:
            nicknamed.setdefault(player.nickname_key, []).append(player)
    for key, bearers in nicknamed.items():
        if len(bearers) > 1:
            message = _("“%(name)s” is the nickname of %(players)s. Use the full name.")
            values = {"name": typed[key], "players": ", ".join(map(str, bearers))}
            raise BadInput(message % values, field)
        found[key] = bearers[0]
    return found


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
