"""The organizer's own regulations, as a PDF on the event's page."""

from typing import IO

from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club, User
from tournaments.models import Rulebook, Tournament
from tournaments.services.core.changing import changing

MAX_MB = 5
MAX_BYTES = MAX_MB * 1024 * 1024
# Readers look for a PDF's first mark this far in.
HEAD = 1024


def set_rulebook(tournament: Tournament, user: User | None, *, pdf: IO[bytes]) -> None:
    content = _read(pdf)
    with changing(tournament, user, even_closed=True) as action:
        current, rulebooks = action.tournament, tournament.club.rulebooks
        rulebook = rulebooks.filter(pdf=content).only("pk").first() or rulebooks.create(pdf=content)
        if rulebook.pk != current.rulebook_id:
            action.record("rulebook-replaced" if current.rulebook_id else "rulebook-added")
            _point_at(current, rulebook)


def remove_rulebook(tournament: Tournament, user: User | None) -> None:
    with changing(tournament, user, even_closed=True) as action:
        if action.tournament.rulebook_id:
            action.record("rulebook-removed")
            _point_at(action.tournament, None)


def drop_unused_rulebooks(club: Club) -> None:
    club.rulebooks.filter(tournaments=None, templates=None).delete()


def _point_at(tournament: Tournament, rulebook: Rulebook | None) -> None:
    tournament.rulebook = rulebook
    tournament.save(update_fields=["rulebook"])
    drop_unused_rulebooks(tournament.club)


def _read(file: IO[bytes]) -> bytes:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise BadInput(_("The file is too large: at most %(size)s MB.") % {"size": MAX_MB}, "pdf")
    if b"%PDF-" not in content[:HEAD]:
        message = _("This file is not a PDF. Open it, save or print it as a PDF, and choose that.")
        raise BadInput(message, "pdf")
    if b"%%EOF" not in content:
        raise BadInput(_("This PDF is cut short. Save or download it again."), "pdf")
    return content
