"""The copies that make themselves: where they go, when they are made, and which are kept."""

import datetime
import hashlib
import logging
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock, Thread

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import ApiToken, Club, Game, Install, User
from tournaments.install import launch
from tournaments.install.backups.saving import DRAFT, save_backup

logger = logging.getLogger(__name__)

NAME = re.compile(r"doblenueve-(\d{8}-\d{6})-(draw|day|upgrade|replaced)-([0-9a-f]{8})\.sqlite3")
MOMENT = "%Y%m%d-%H%M%S"
FAILURES = (OSError, sqlite3.Error, DatabaseFailure)
LATEST = 20
# The last copy of each of so many days, weeks and months.
SPANS = (("%Y%m%d", 14), ("%G%V", 8), ("%Y%m", 24))
# Play has ended when nothing has changed from one look to the next.
LOOK_EVERY = 30 * 60
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Copy:
    made_at: datetime.datetime
    reason: str
    # Of the data, so that the same data is not copied twice.
    fingerprint: str
    path: Path


def own_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def folders() -> list[Path]:
    """The owner's choice, and then where copies go while it cannot be reached."""
    chosen = launch.choices().backup_folder
    return list(dict.fromkeys([Path(chosen), own_folder()])) if chosen else [own_folder()]


def choose_folder(folder: str) -> None:
    """Sends copies to a folder from now on, and makes one there. Empty is the data folder."""
    folder = folder.strip('"')
    launch.choose(backup_folder=folder and _writable(folder))
    keep_if_changed("day")


def _writable(typed: str) -> str:
    with suppress(OSError, RuntimeError):
        if (folder := Path(typed).expanduser()).is_absolute():
            with tempfile.TemporaryFile(dir=folder):
                return str(folder)
    message = _("Give the whole path of a folder that exists and can be written to.")
    raise BadInput(message, "folder")


def copies_in(*places: Path) -> list[Copy]:
    """The copies in these folders, the latest first."""
    copies = []
    for place in places:
        with suppress(OSError):
            for path in place.iterdir():
                if found := NAME.fullmatch(path.name):
                    with suppress(ValueError):
                        made_at = datetime.datetime.strptime(f"{found[1]}Z", f"{MOMENT}%z")
                        copies.append(Copy(made_at, found[2], found[3], path))
    return sorted(copies, key=lambda copy: copy.made_at, reverse=True)


def keep(reason: str, fingerprint: str = "") -> Path:
    """Makes a copy, and thins out the old ones. Raises if no folder takes it."""
    fingerprint = fingerprint or secrets.token_hex(4)
    name = f"doblenueve-{timezone.now():{MOMENT}}-{reason}-{fingerprint}.sqlite3"
    own_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    *chosen, folder = folders()
    for place in [*chosen, folder]:
        try:
            save_backup(place / name, before_migrating=reason == "upgrade")
        except FAILURES as error:
            if place == folder:
                raise
            logger.warning("No backup could be made in %s: %s", place, error)
        else:
            break
    _thin(place)
    return place / name


def worth_keeping(copies: Sequence[Copy]) -> set[Copy]:
    """Which of `copies`, latest first, stay. All from before an upgrade or a restore do."""
    kept = {*copies[:LATEST], *(copy for copy in copies if copy.reason in ("upgrade", "replaced"))}
    for span, count in SPANS:
        last_of = {f"{copy.made_at:{span}}": copy for copy in reversed(copies)}
        kept.update(list(last_of.values())[-count:])
    return kept


def _thin(folder: Path) -> None:
    copies = copies_in(folder)
    with suppress(OSError):
        for copy in set(copies) - worth_keeping(copies):
            copy.path.unlink(missing_ok=True)
        # Left by a server that was killed.
        for draft in folder.glob(f"{DRAFT}*"):
            if draft.stat().st_mtime < time.time() - 24 * 3600:
                shutil.rmtree(draft, ignore_errors=True)


def _fingerprint() -> str:
    """A digest of the data; empty while there is nothing to keep."""
    kept = [
        list(rows.order_by("pk"))
        for rows in (
            Club.objects.values_list("stamp"),
            User.objects.values_list("username", "password", "email"),
            ApiToken.objects.values_list("digest"),
            Game.objects.filter(club=None, started=True).values_list("pk", "revision"),
        )
    ]
    choices = list(Install.objects.values_list("quick_games", "open_signup"))
    digest = hashlib.blake2b(ascii([kept, choices]).encode(), digest_size=4)
    return digest.hexdigest() if any(kept) else ""


def keep_if_changed(reason: str) -> None:
    """Makes a copy of new data. A failure is only logged, so that it holds up no hall."""
    # Inside a transaction, what is about to change is not yet saved.
    if not settings.AUTOMATIC_BACKUPS or connection.in_atomic_block:
        return
    try:
        with _one_at_a_time:
            folder = next(filter(Path.is_dir, folders()), own_folder())
            known = {copy.fingerprint for copy in copies_in(folder)}
            if (fingerprint := _fingerprint()) and fingerprint not in known:
                keep(reason, fingerprint)
    except FAILURES as error:
        logger.warning("No backup could be made: %s", error)


@contextmanager
def after_each_day() -> Iterator[None]:
    """Around a server's life: a copy when play has stopped, at its end, and after a crash."""
    stop = Event()

    def watch() -> None:
        seen = None
        while True:
            with suppress(*FAILURES):
                was, seen = seen, _fingerprint()
                if was in (None, seen):
                    keep_if_changed("day")
            connection.close()
            if stop.wait(LOOK_EVERY):
                return

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        keep_if_changed("day")
