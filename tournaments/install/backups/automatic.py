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
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import disk
from scoring.errors import BadInput
from scoring.models import ApiToken, Club, Game, Install, User
from tournaments.install import launch, space
from tournaments.install.backups.saving import DRAFT, save_backup
from tournaments.install.repeating import every

logger = logging.getLogger(__name__)

NAME = re.compile(
    r"doblenueve-(\d{8}-\d{6})-(draw|day|upgrade|replaced)-([0-9a-f]{8})(?:-(\d+))?\.sqlite3"
)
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
    # Higher for a later copy. It is the second of `made_at`, unless the clock was behind an
    # earlier copy: then the name ends with it.
    order: int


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
    space.mark_stick(full=False)
    keep_if_changed("day")


def _writable(typed: str) -> str:
    try:
        if (folder := Path(typed).expanduser()).is_absolute():
            with tempfile.TemporaryFile(dir=folder):
                return str(folder)
    except (OSError, RuntimeError) as error:
        if disk.code_of(error) in disk.FULL:
            raise BadInput(_("The USB stick or folder for backups is full."), "folder") from None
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
                        order = int(found[4] or made_at.timestamp())
                        copies.append(Copy(made_at, found[2], found[3], path, order))
    return sorted(copies, key=lambda copy: copy.order, reverse=True)


def keep(reason: str, fingerprint: str = "") -> Path:
    """A copy in the first folder that has or takes one. Raises if none does."""
    fingerprint = fingerprint or secrets.token_hex(4)
    *chosen, own = folders()
    for stick in chosen:
        try:
            path = _keep_in(stick, reason, fingerprint)
        except FAILURES as error:
            space.mark_stick(full=disk.is_full(error, stick))
            logger.warning("No backup could be made in %s: %s", stick, error)
        else:
            space.mark_stick(full=False)
            return path
    own.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _keep_in(own, reason, fingerprint)


def _keep_in(folder: Path, reason: str, fingerprint: str) -> Path:
    for copy in copies_in(folder):
        if copy.fingerprint == fingerprint:
            return copy.path
    now = timezone.now()
    order = _next_order(second := int(now.timestamp()))
    ending = "" if order == second else f"-{order}"
    path = folder / f"doblenueve-{now:{MOMENT}}-{reason}-{fingerprint}{ending}.sqlite3"
    save_backup(path, before_migrating=reason == "upgrade")
    with suppress(OSError):
        _last_order_file().write_text(str(order), encoding="ascii")
    _thin(folder)
    return path


def _next_order(second: int) -> int:
    taken = [copy.order for copy in copies_in(*folders())]
    # The latest may be on a stick that is out.
    with suppress(OSError, ValueError):
        taken.append(int(_last_order_file().read_text(encoding="ascii")))
    return max(second, max(taken, default=0) + 1)


def _last_order_file() -> Path:
    return Path(settings.DATA_DIR, "last-backup")


def worth_keeping(copies: Sequence[Copy]) -> set[Copy]:
    """Which of `copies`, latest first, stay. All from before an upgrade or a restore do."""
    kept = {*copies[:LATEST], *(copy for copy in copies if copy.reason in ("upgrade", "replaced"))}
    for span, count in SPANS:
        last_of: dict[str, Copy] = {}
        for copy in copies:
            last_of.setdefault(f"{copy.made_at:{span}}", copy)
        kept.update(list(last_of.values())[:count])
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
            if fingerprint := _fingerprint():
                keep(reason, fingerprint)
    except FAILURES as error:
        logger.warning("No backup could be made: %s", error)


def after_each_day() -> AbstractContextManager[None]:
    """Around a server's life: a copy when play has stopped, and after a crash."""
    seen = None

    def look() -> None:
        nonlocal seen
        with suppress(*FAILURES):
            was, seen = seen, _fingerprint()
            if was in (None, seen):
                keep_if_changed("day")

    return every(LOOK_EVERY, look)
