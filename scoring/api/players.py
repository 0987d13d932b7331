"""How a request names a player."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from scoring.api.base import Body
from scoring.errors import BadInput
from scoring.models import Club
from scoring.names import tidy


class PlayerId(Body):
    id: str


# A name, a licence or a nickname; or {"id": …}.
PlayerRef = str | PlayerId


def names_of(club: Club, refs: Iterable[PlayerRef], field: str = "players") -> list[str]:
    """Each as a text for the services: an id gives its player's name, which nobody else has."""
    refs = list(refs)
    ids = [tidy(ref.id[:40]) for ref in refs if isinstance(ref, PlayerId)]
    found = club.players.in_bulk(ids)
    if unknown := [pk for pk in ids if pk not in found]:
        raise BadInput(_("No player of this club has the id “%(id)s”.") % {"id": unknown[0]}, field)
    names = (found[pk].name for pk in ids)
    return [ref if isinstance(ref, str) else next(names) for ref in refs]
