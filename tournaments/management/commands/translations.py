from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from tournaments.management import messages
from tournaments.project import program


class Command(BaseCommand):
    help = "Update the Spanish catalogs from the source, and list what is left to translate."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check",
            action="store_true",
            help="change nothing; fail on a missing, fuzzy or badly placeholdered message",
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not program.IS_CHECKOUT:
            raise CommandError("This command works on a checkout of the source.")
        faults: list[str] = []
        for app, catalog in messages.updated_catalogs(program.ROOT).items():
            path, text = messages.catalog_path(program.ROOT, app), messages.as_text(catalog)
            if not check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
            faults += [f"{app}: {fault}" for fault in messages.faults(catalog)]
        for fault in faults:
            self.stdout.write(fault)
        if check and faults:
            raise CommandError(
                f"{len(faults)} to mend. Run `python manage.py translations`, then edit the .po."
            )
