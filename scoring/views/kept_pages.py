"""The rendered pages that a worker keeps. Django's own cache counts entries, not bytes."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

BUDGET = 32 * 1024 * 1024
# Counted for each page besides its bytes.
OVERHEAD = 500


class KeptPages:
    """One version of each page. Past the budget, those read longest ago go."""

    def __init__(self) -> None:
        self._pages = LRUCache[str, tuple[str, bytes]](BUDGET, lambda kept: len(kept[1]) + OVERHEAD)
        self._lock = Lock()

    def get(self, key: str, version: str) -> bytes | None:
        with self._lock:
            kept = self._pages.get(key)
        return kept[1] if kept and kept[0] == version else None

    def keep(self, key: str, version: str, body: bytes) -> None:
        # A page larger than the whole budget is refused.
        with self._lock, suppress(ValueError):
            self._pages[key] = version, body


pages = KeptPages()
