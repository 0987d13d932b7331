"""Knowing whether a server is running on this data, and where."""

import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from tournaments.project.environment import create_folder

PATIENCE = 120


def _address_file() -> Path:
    return Path(settings.DATA_DIR, "running-at")


@contextmanager
def being_first() -> Iterator[bool]:
    """Whether no other server has this data. The system holds the lock, so a crash lets it go."""
    create_folder(settings.DATA_DIR)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(settings.DATA_DIR / "running.lock", timeout=0.5))
        except Timeout:
            first = False
        else:
            first = True
            _address_file().unlink(missing_ok=True)
        yield first


def publish(url: str) -> None:
    _address_file().write_text(url, encoding="utf-8")


def wait_for_server(worth_waiting: Callable[[], bool] = lambda: True) -> str | None:
    """Its address, once it answers."""
    # A proxy that the system names knows nothing of this computer's own addresses.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE
    while worth_waiting() and time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            url = _address_file().read_text(encoding="utf-8")
            with opener.open(f"{url}/healthz", timeout=5):
                return url
        time.sleep(0.2)
    return None
