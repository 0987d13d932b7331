from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from scoring.errors import Problem
from tournaments.backups.automatic import FAILURES
from tournaments.backups.restoring import restore_backup
from tournaments.management.data import open_data


class Command(BaseCommand):
    help = "Replace everything with a backup. It checks the file first, and keeps what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                open_data(set_aside_if_damaged=True, read_whole=True)
                replaced = restore_backup(source)
        except Problem as problem:
            raise CommandError(problem.message) from None
        except FAILURES as error:
            raise CommandError(_("Nothing was restored: %(cause)s") % {"cause": error}) from None
        self.stdout.write(
            _("Restored. What was here before is kept in %(file)s.") % {"file": replaced}
        )
