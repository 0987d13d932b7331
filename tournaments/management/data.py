"""Making the data ready for a command that needs it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from scoring import disk
from tournaments.install.backups import automatic
from tournaments.install.backups.saving import is_whole
from tournaments.project.environment import create_folder

# Any number serves, so long as every server uses the same one.
MIGRATION_LOCK = 99
# What Windows calls moving a file that is open.
SHARING_VIOLATION = 32


@dataclass(frozen=True)
class Opened:
    # Where a damaged database was put.
    set_aside: Path | None = None
    is_new: bool = False

    @property
    def notices(self) -> Iterator[str]:
        """What the owner should be told."""
        if self.set_aside:
            yield _("The database was damaged. It is kept as %(file)s.") % {"file": self.set_aside}
        if self.is_new and (copies := automatic.copies_in(*automatic.folders())):
            message = _(
                "There was no database, but there are backups. Restore one from Site settings. "
                "The latest is %(file)s."
            )
            yield message % {"file": copies[0].path}


def place_of_data() -> object:
    return settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"


@contextmanager
def saying_if_full() -> Iterator[None]:
    """A full disk looks like damage, and must not be answered with a restore."""
    try:
        yield
    except automatic.FAILURES as error:
        if not disk.is_full(error, settings.DATA_DIR):
            raise
        message = _(
            "The disk that holds %(place)s is full. What was saved is safe. "
            "Free some space and try again."
        )
        raise CommandError(message % {"place": place_of_data()}) from error


def open_data(
    *, set_aside_if_damaged: bool = False, read_whole: bool = False, must_exist: bool = False
) -> Opened:
    """Create or migrate the database, and settle the secret key before any worker asks.

    `read_whole` looks for damage all through the file.
    """
    try:
        with saying_if_full():
            if must_exist and not _exists():
                raise CommandError(_("There is no data in %(place)s.") % {"place": place_of_data()})
            create_folder(settings.DATA_DIR)
            with _one_at_a_time():
                str(settings.SECRET_KEY)
                aside = _set_aside_if_damaged(read_whole) if set_aside_if_damaged else None
                return Opened(aside, is_new=_migrate())
    except OSError as error:
        if getattr(error, "winerror", None) == SHARING_VIOLATION:
            message = _(
                "The database is damaged, and cannot be set aside while it is open. "
                "Close Doble Nueve's window, and any program that has %(file)s open. "
                "Then try again."
            )
            raise CommandError(message % {"file": connection.settings_dict["NAME"]}) from error
        message = _("Cannot use the folder %(folder)s: %(cause)s. Set DOBLENUEVE_DATA to another.")
        values = {"folder": settings.DATA_DIR, "cause": error.strerror}
        raise CommandError(message % values) from error
    except (DatabaseError, sqlite3.Error) as error:
        message = _("Cannot open the database %(name)s: %(cause)s")
        values = {"name": connection.settings_dict["NAME"], "cause": str(error)}
        lines = [message % values]
        if connection.vendor == "sqlite":
            lines.append(_("If it is damaged, run: doblenueve restore BACKUP"))
        raise CommandError("\n".join(lines)) from error


def _exists() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return bool(MigrationLoader(connection).applied_migrations)


def _migrate() -> bool:
    """Answers whether the database is new."""
    loader = MigrationLoader(connection)
    applied, known = set(loader.applied_migrations), set(loader.graph.nodes)
    if applied - known:
        raise CommandError(_("This data is from a newer Doble Nueve. Upgrade first."))
    if known - applied:
        call_command("migrate", interactive=False, verbosity=0)
    return not applied


def has_hidden_damage() -> bool:
    """In a database that opens."""
    if connection.vendor != "sqlite":
        return False
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=30)) as live:
        return not is_whole(live)


def _set_aside_if_damaged(read_whole: bool) -> Path | None:
    """An empty one goes too: a running server makes it when the file is lost, beside the old
    log."""
    if connection.vendor != "sqlite":
        return None
    path = Path(connection.settings_dict["NAME"])
    connection.close()
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=30)) as live:
            has_tables = live.execute("SELECT 1 FROM sqlite_master").fetchone()
            damaged = read_whole and not is_whole(live)
    except sqlite3.OperationalError:
        # Busy, or not ours to read: that is no damage.
        if path.exists():
            raise
        has_tables = damaged = False
    except sqlite3.DatabaseError:
        has_tables = damaged = True
    if has_tables and not damaged:
        return None
    aside = path.with_name(f"damaged-{timezone.now():{automatic.MOMENT}}.sqlite3")
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside if damaged else None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Two commands started together must not both create the tables."""
    if connection.vendor == "postgresql":
        # For a transaction, on a connection of its own: PgBouncer would lose a session's lock.
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
    else:
        with FileLock(settings.DATA_DIR / "migration.lock", timeout=300):
            yield
