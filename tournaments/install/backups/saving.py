"""Making a backup, of one moment, while the server goes on."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps as current_apps
from django.db import OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from tournaments.install.backups.copying import PASSING, copy_rows, lasting_models, opened
from tournaments.install.backups.seal import seal
from tournaments.install.bulk_sql import one_moment

DRAFT = ".doblenueve-draft-"


def save_backup(path: Path, *, before_migrating: bool = False) -> None:
    """The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_file(draft)
        else:
            _copy_tables(draft, before_migrating)
        seal(draft)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def is_whole(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False


def _copy_file(draft: Path) -> None:
    live = sqlite3.connect(connection.settings_dict["NAME"], timeout=30)
    with closing(live), closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        live.backup(copy)
        # A copy that cannot be restored must not take the place of one that can.
        if not is_whole(copy):
            raise OperationalError(_("The database is damaged. Restore a backup."))
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.execute("PRAGMA secure_delete=ON")
        for (table,) in copy.execute("SELECT name FROM sqlite_master").fetchall():
            if table in PASSING:
                copy.execute(f"DELETE FROM {table}")


def _copy_tables(draft: Path, before_migrating: bool) -> None:
    apps = current_apps
    if before_migrating:
        loader = MigrationLoader(connection)
        applied = [node for node in loader.applied_migrations if node in loader.graph.nodes]
        apps = loader.graph.make_state(applied).apps
    record: Any = MigrationRecorder.Migration
    with opened(draft) as file:
        with file.schema_editor() as editor:
            for model in [record, *apps.get_models()]:
                editor.create_model(model)
        with one_moment(), transaction.atomic(using=file.alias):
            copy_rows([record, *lasting_models(apps)], "default", file.alias)
