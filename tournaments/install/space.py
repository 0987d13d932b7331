"""What is full on this computer, for the desk to say."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from scoring import disk

# Ample for a day of play, so that the warning comes before a result is refused.
MARGIN = 50 * 2**20


def what_is_full() -> list[str]:
    """Of "disk", which holds the data, and "stick", the folder chosen for backups."""
    found = {
        "disk": disk.free_bytes(settings.DATA_DIR) < MARGIN + _size_of_a_backup(),
        "stick": _stick_mark().exists(),
    }
    return [place for place, full in found.items() if full]


def mark_stick(*, full: bool) -> None:
    """How the last copy went. Asking the stick itself could stall the desk, if it is a share."""
    with suppress(OSError):
        if full:
            _stick_mark().touch()
        else:
            _stick_mark().unlink()


def _stick_mark() -> Path:
    return Path(settings.DATA_DIR, "backup-folder-full")


def _size_of_a_backup() -> int:
    if connection.vendor == "sqlite":
        with suppress(OSError):
            return Path(connection.settings_dict["NAME"]).stat().st_size
    return 0
