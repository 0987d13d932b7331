import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils.translation import gettext as _

from scoring.engine.presets import PRESETS
from scoring.errors import BadInput, Problem
from scoring.models import Club
from scoring.names import fold, loose
from scoring.services.accounts import adopt_clubs
from scoring.services.clubs import create_club
from scoring.services.house_rules import rules_for
from scoring.sheets.text import read_bytes
from scoring.wording import refusing
from tournaments.exports import archive
from tournaments.importing.questions import Question
from tournaments.install.bulk_sql import BATCH
from tournaments.management.data import open_data
from tournaments.management.import_flags import add_answers, hints, options_of
from tournaments.queries.records.snapshot import ClubSnapshot
from tournaments.queries.records.tables import player_table
from tournaments.services.club import imports


class Command(BaseCommand):
    help = "Import players or past games (CSV, XLSX), or a whole club (JSON). All or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--club", metavar="NAME", help="created if missing; a JSON export has its own"
        )
        parser.add_argument(
            "--rules", choices=list(PRESETS), metavar="PRESET", help="default: the club's"
        )
        parser.add_argument("--target", type=int, metavar="N", help="for rows that state none")
        add_answers(parser)
        parser.add_argument(
            "--dry-run", action="store_true", help="show the result and save nothing"
        )

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        open_data()
        try:
            with file.open("rb") as opened, ExitStack() as undoable:
                is_archive = archive.is_archive(opened.peek(100))
                club = None if is_archive else _club_named(options["club"])
                # A transaction takes SQLite's lock, which reading a file for a club does not need.
                if dry_run or not club:
                    undoable.enter_context(transaction.atomic())
                if is_archive:
                    club = archive.read_club(opened, owner=None)
                    if options["club"] not in (None, club.name):
                        self._tell(_("The club keeps its name: %(club)s.") % {"club": club})
                else:
                    club = club or create_club(user=None, name=options["club"])
                    self._import(club, file.name, read_bytes(opened), options)
                # A real import lets go of the lock before it adds up the table.
                table = _table(club) if dry_run else ""
                if dry_run:
                    transaction.set_rollback(True)
        except OSError as error:
            message = _("Cannot read %(file)s: %(cause)s") % {"file": file, "cause": error.strerror}
            raise CommandError(message, returncode=2) from None
        except Problem as problem:
            for where, fault in problem.details.get("faults", []):
                self._tell(fault, where)
            if plan := problem.details.get("plan"):
                for where, remark in plan.remarks:
                    self._tell(remark, where)
                self._advise(plan.unanswered)
            self.stderr.write(problem.message)
            sys.exit(1)
        self.stdout.write(table or _table(club))
        if dry_run:
            self._tell(_("This was a dry run: nothing was saved."))

    def _import(self, club: Club, name: str, data: bytes, options: dict[str, Any]) -> None:
        rules = rules_for(club, options["rules"] or club.default_rules)
        with refusing():
            rules = rules if options["target"] is None else replace(rules, target=options["target"])
        batch = imports.new_import(club, name, data)
        reading = imports.read(batch, options_of(rules, options))
        for game in reading.games[:1]:
            self._tell(_("The first game is read as: %(game)s.") % {"game": game}, game.where)
        for where, remark in reading.remarks:
            self._tell(remark, where)
        for hint in hints(reading):
            self._tell(hint)
        plan = imports.run_import(batch=batch, user=None, reading=reading, progress=self._progress)
        for where, remark in plan.remarks:
            self._tell(remark, where)
        self._advise([each for each in plan.questions if not each.answer])
        for correction in plan.corrections:
            row = correction.seated[0]
            self._tell(_("Corrected: %(game)s.") % {"game": row}, row.where)
        if count := len(plan.additions):
            self._tell(_("Players given a licence or a home club: %(count)d.") % {"count": count})
        summary = _(
            "Games added: %(games)d. Players added: %(players)d. Rows already there: %(repeats)d."
        )
        self._tell(summary % (batch.added | {"repeats": plan.repeats}))
        adopt_clubs()

    def _advise(self, questions: list[Question]) -> None:
        for where, advice in dict.fromkeys((each.where, each.advice) for each in questions):
            self._tell(advice, where)

    def _tell(self, text: str, where: str = "", ending: str = "\n") -> None:
        """Writes to stderr, so that the table alone is the output."""
        self.stderr.write(f"{where}: {text}" if where else text, style_func=str, ending=ending)

    def _progress(self, _step: str, done: int, total: int) -> None:
        if total > BATCH:
            self._tell(f"{done} / {total}", ending="\r" if done < total else "\n")


def _club_named(name: str | None) -> Club | None:
    if not name:
        raise BadInput(_("Name the club with --club."))
    found = [
        club for club in Club.objects.all() if club.pk == name or loose(club.name) == loose(name)
    ]
    if len(found) > 1:
        message = _("Several clubs have that name. Give --club one of these ids: %(ids)s.")
        raise BadInput(message % {"ids": ", ".join(club.pk for club in found)})
    return found[0] if found else None


def _table(club: Club) -> str:
    snapshot = ClubSnapshot(club)
    lines = sorted(
        player_table(snapshot.results), key=lambda line: (line.place, fold(snapshot.name(line.who)))
    )
    figures = ("played", "won", "lost", "points_for", "points_against")
    records = {line.who[0]: [getattr(line.row.tally, name) for name in figures] for line in lines}
    records |= {player: [0] * len(figures) for player in snapshot.players if player not in records}
    rows = [[_("Name"), _("Played"), _("Won"), _("Lost"), _("For"), _("Against")]]
    rows += [[snapshot.name((player,)), *map(str, record)] for player, record in records.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    )
