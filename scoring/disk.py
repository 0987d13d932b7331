"""Telling a full disk from other failures."""

import errno
import math
import shutil
from pathlib import Path

# From SQLite, from PostgreSQL, and from the system.
FULL = ("SQLITE_FULL", "53100", errno.ENOSPC, errno.EDQUOT)
# All that SQLite says when it cannot make or grow the files beside the database.
VAGUE = ("SQLITE_IOERR", "SQLITE_CANTOPEN")
NO_ROOM = 2**20


def code_of(error: BaseException | None) -> str | int | None:
    """What the database or the system called it."""
    cause = error and (error.__cause__ or error)
    return (
        getattr(cause, "sqlite_errorname", None)
        or getattr(cause, "sqlstate", None)
        or getattr(cause, "errno", None)
    )


def free_bytes(folder: Path) -> float:
    """Infinite where the system will not say."""
    try:
        return shutil.disk_usage(folder).free
    except OSError:
        return math.inf


def is_full(error: BaseException | None, folder: Path) -> bool:
    """Whether writing in that folder failed for want of space."""
    code = code_of(error)
    return code in FULL or (str(code).startswith(VAGUE) and free_bytes(folder) < NO_ROOM)
