"""Putting a backup in the place of all the data, while the server goes on."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club, Game
from scoring.models.ids import new_stamp
from tournaments.install.backups import automatic
from tournaments.install.backups.copying import copy_rows, lasting_models, opened
from tournaments.install.backups.saving import DRAFT
from tournaments.install.backups.seal import is_broken
from tournaments.install.bulk_sql import reset_sequences
from tournaments.models import Report, Tournament

MAX_UPLOAD = 2 * 1024**3
# What tells one state of a game from another.
VERSION = "pk", "revision", "updated_at"
SQLITE = b"SQLite format 3\0"


def restore_backup(source: IO[bytes]) -> Path:
    """Nothing changes unless the file proves whole. Answers the copy of what it replaced."""
    with checked(source) as file:
        return replace_all(file)


@contextmanager
def checked(source: IO[bytes]) -> Iterator[BaseDatabaseWrapper]:
    """A copy of it, migrated. The live database is not touched, and may be damaged."""
    if source.read(len(SQLITE)) != SQLITE:
        raise _unusable()
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=settings.DATA_DIR) as folder:
        path = Path(folder, "backup")
        with path.open("wb") as copy:
            copy.write(SQLITE)
            shutil.copyfileobj(source, copy)
        if is_broken(path):
            raise _unusable()
        with opened(path) as file:
            _check_and_migrate(file)
            yield file


def _unusable() -> BadInput:
    return BadInput(
        _("This is not a backup of Doble Nueve, or it is damaged. Nothing was changed."), "file"
    )


def _check_and_migrate(file: BaseDatabaseWrapper) -> None:
    try:
        with file.cursor() as cursor:
            whole = cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        executor = MigrationExecutor(file)
        applied, graph = executor.loader.applied_migrations, executor.loader.graph
        if not whole or not any(app == "scoring" for app, _name in applied):
            raise _unusable()
        if not applied.keys() <= graph.nodes.keys():
            raise BadInput(_("This file is from a newer Doble Nueve. Upgrade first."), "file")
        executor.migrate(graph.leaf_nodes())
        file.check_constraints()
        for model in lasting_models(apps):
            model._base_manager.using(file.alias).first()
    except (DatabaseError, sqlite3.Error, ValueError) as error:
        raise _unusable() from error


def replace_all(file: BaseDatabaseWrapper) -> Path:
    # Writers take their club first, so locking the clubs first waits for them without a deadlock.
    models = sorted(lasting_models(apps), key=lambda model: model is not Club)
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        replaced = automatic.keep("replaced")
        held = set(Game.objects.values_list(*VERSION))
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        copy_rows(models, file.alias, "default")
        reset_sequences(models, connection)
        _pass_revisions(held)
        Club.objects.update(stamp=new_stamp(), records_stamp=new_stamp())
        Tournament.objects.update(stamp=new_stamp())
    return replaced


def _pass_revisions(held: set[tuple[Any, ...]]) -> None:
    """Gives each game that the restore changed a revision that no open pad can be holding."""
    restored = set(Game.objects.values_list(*VERSION))
    before = {pk: revision for pk, revision, _at in held - restored}
    for pk, revision, _at in restored - held:
        if pk in before:
            passed = max(before[pk], revision) + 1
            Report.objects.filter(game=pk, revision=revision).update(revision=passed)
            Game.objects.filter(pk=pk).update(revision=passed)
