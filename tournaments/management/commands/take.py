from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import access
from scoring.errors import Problem
from tournaments.management.data import open_data, saying_if_full
from tournaments.models import Hall
from tournaments.presenters.reprints import papers_with_codes
from tournaments.queries.snapshot import Snapshot
from tournaments.services.handover import taking
from tournaments.wording.handover import say_replaced, say_taken


class Command(BaseCommand):
    help = "Bring an event from a server to this computer. Its results go home while it serves."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK", help="from “Take to a laptop”, or its file")

    @saying_if_full()
    def handle(self, *args: Any, link: str, **options: Any) -> None:
        open_data()
        try:
            arrival = taking.take_by_link(link) if "://" in link else _from_file(Path(link))
        except Problem as problem:
            raise CommandError(problem.message) from None
        tournament, say = arrival.tournament, self.stdout.write
        access.enter(tournament.club)
        say(say_taken(tournament))
        if arrival.replaced:
            say(say_replaced(arrival.replaced))
        if Hall.of(tournament).printed:
            say(_("Printed sheets still name the right tables. For their QR codes, print again:"))
            for name, _path in papers_with_codes(Snapshot(tournament)):
                say(f"  {name}")
        else:
            say(_("No printed QR code needs replacing. Printed sheets name the right tables."))
        desk = reverse("desk", args=[tournament.pk])
        say(_("Start Doble Nueve, if it is not running. The desk is at %(path)s") % {"path": desk})


def _from_file(path: Path) -> taking.Arrival:
    try:
        file = path.open("rb")
    except OSError as error:
        message = _("Cannot read %(file)s: %(cause)s") % {"file": path, "cause": error.strerror}
        raise CommandError(message, returncode=2) from None
    with file:
        return taking.take_from_file(file)
