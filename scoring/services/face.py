"""A club's own face: its logo and its colour."""

import re
from typing import IO

from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import BadInput
from scoring.face.palette import USUAL_COLOUR
from scoring.face.pictures import read_logo
from scoring.models import Club, Logo, User
from scoring.services.writing import record, writing


def change_face(
    *, club: Club, user: User, colour: str, logo: IO[bytes] | None, without_logo: bool
) -> None:
    colour = colour.lower()
    if not re.fullmatch("(#[0-9a-f]{6})?", colour):
        raise BadInput(_("Write the colour as in #14624a."), "colour")
    png = read_logo(logo) if logo else None
    with writing(club):
        club.refresh_from_db(fields=["logo"])
        if png or without_logo:
            Logo.objects.filter(pk=club.logo_id or "").delete()
            club.logo = Logo.objects.create(club=club, png=png) if png else None
        club.colour = "" if colour == USUAL_COLOUR else colour
        club.save(update_fields=["colour", "logo"])
        record(club, user, "face-changed")
        hosting.host.club_changed(club)
