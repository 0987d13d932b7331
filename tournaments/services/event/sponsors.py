"""The logos of those who back a tournament."""

from typing import IO

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.face.pictures import read_logo
from scoring.models import Logo, User
from scoring.names import clean_name
from tournaments.models import Sponsor, Tournament
from tournaments.services.core.changing import changing

# As many as fit across a sheet of paper.
MAX_SPONSORS = 6


def add_sponsor(tournament: Tournament, user: User | None, *, name: str, logo: IO[bytes]) -> None:
    name, png = clean_name(name, "name"), read_logo(logo)
    with changing(tournament, user, even_closed=True) as action:
        if tournament.sponsors.count() >= MAX_SPONSORS:
            message = _("There is room for %(count)s sponsors. Remove one first.")
            raise BadInput(message % {"count": MAX_SPONSORS})
        picture = Logo.objects.create(club=tournament.club, png=png)
        Sponsor.objects.create(tournament=tournament, name=name, logo=picture)
        action.record("sponsor-added", name=name)


def remove_sponsor(tournament: Tournament, user: User | None, *, logo_id: str) -> None:
    with changing(tournament, user, even_closed=True) as action:
        sponsor = fetch(tournament.sponsors.all(), logo=logo_id)
        Logo.objects.filter(pk=logo_id).delete()
        action.record("sponsor-removed", name=sponsor.name)
