"""The papers whose QR codes lead to the computer that printed them."""

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.queries.seats import tables_in
from tournaments.queries.snapshot import Snapshot


def papers_with_codes(snapshot: Snapshot) -> list[tuple[str, str]]:
    """Those still in use: each one's name, and the address that prints it."""
    pk = snapshot.tournament.pk
    papers = [(_("The poster"), reverse("print", args=[pk, "poster"]))]
    unfinished = {match.round.number for match in snapshot.matches if not match.finished}
    for round in (each for each in snapshot.rounds if each.number in unfinished):
        if any(table.link and not table.finished for table in tables_in(snapshot, round)):
            name = _("The score sheets of round %(number)d") % {"number": round.number}
            papers.append(
                (name, reverse("print", args=[pk, "sheets"], query={"round": round.number}))
            )
    return papers
