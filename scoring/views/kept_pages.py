"""The rendered pages that a worker keeps. Django's own cache counts entries, not bytes."""

from threading import Lock

BUDGET = 32 * 1024 * 1024
# Counted for each page besides its bytes.
OVERHEAD = 500


class KeptPages:
    """One version of each page. Past the budget, those rendered longest ago go."""

    def __init__(self) -> None:
        self._pages: dict[object, tuple[str, bytes]] = {}
        self._size = 0
        self._lock = Lock()

    def get(self, key: object, version: str) -> bytes | None:
        kept = self._pages.get(key)
        return kept[1] if kept and kept[0] == version else None

    def keep(self, key: object, version: str, body: bytes) -> None:
        with self._lock:
            self._drop(key)
            self._pages[key] = version, body
            self._size += len(body) + OVERHEAD
            while self._size > BUDGET:
                self._drop(next(iter(self._pages)))

    def _drop(self, key: object) -> None:
        if kept := self._pages.pop(key, None):
            self._size -= len(kept[1]) + OVERHEAD


pages = KeptPages()
