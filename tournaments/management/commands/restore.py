from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from scoring.errors import Problem
from tournaments.install.backups.automatic import FAILURES
from tournaments.install.backups.restoring import checked, replace_all
from tournaments.management.data import open_data, saying_if_full
from tournaments.project.environment import create_folder


class Command(BaseCommand):
    help = "Replace everything with a backup. It checks the file first, and keeps what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            create_folder(settings.DATA_DIR)
            with saying_if_full(), file.open("rb") as source, checked(source) as backup:
                opened = open_data(set_aside_if_damaged=True, read_whole=True)
                replaced = replace_all(backup)
        except Problem as problem:
            raise CommandError(problem.message) from None
        except FAILURES as error:
            raise CommandError(_("Nothing was restored: %(cause)s") % {"cause": error}) from None
        kept = opened.set_aside or replaced
        self.stdout.write(_("Restored. What was here before is kept in %(file)s.") % {"file": kept})
