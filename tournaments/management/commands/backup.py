from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from scoring.models import Club, User
from tournaments.install.backups.automatic import FAILURES
from tournaments.install.backups.saving import save_backup
from tournaments.management.data import open_data


class Command(BaseCommand):
    help = "Save everything in one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        open_data(must_exist=True)
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise CommandError(_("That file is the database itself. Name another."))
        if file.exists() and not (User.objects.exists() or Club.objects.exists()):
            message = _("There is no data here, so %(file)s was left as it is.")
            raise CommandError(message % {"file": file})
        try:
            save_backup(file)
        except FAILURES as error:
            cause = getattr(error, "strerror", None) or error
            message = _("Cannot write %(file)s: %(cause)s")
            raise CommandError(message % {"file": file, "cause": cause}) from None
        self.stdout.write(_("Everything is saved in %(file)s.") % {"file": file})
