"""The owner's choices that are of this computer, and so in no backup."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from scoring.errors import Conflict


@dataclass(frozen=True)
class Choices:
    phones: bool = False
    # The last one used, so that printed QR codes go on working.
    port: int = 8000
    # Where automatic backups go; empty for the data folder.
    backup_folder: str = ""


def _file() -> Path:
    return Path(settings.DATA_DIR, "launch.json")


def choices() -> Choices:
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(_file().read_text(encoding="utf-8"))
        if 0 < (port := int(stored["port"])) < 65536:
            return Choices(stored["phones"] is True, port, str(stored.get("backup_folder", "")))
    return Choices()


def choose(**changes: Any) -> None:
    draft = _file().with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(asdict(replace(choices(), **changes))), encoding="utf-8")
    draft.replace(_file())


def let_phones_in(allowed: bool) -> None:
    """Makes the choice on which the server restarts, as only one with its own window does."""
    if not settings.HAS_OWN_WINDOW:
        raise Conflict(_("This server was started with “serve”, where --lan lets phones in."))
    choose(phones=allowed)
