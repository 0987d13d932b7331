"""Values that are shared between requests: after a result, a whole hall asks for its own pages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Kept = TypeVar("Kept")


@dataclass
class _Slot(Generic[Kept]):
    stamp: str = ""
    value: Kept | None = None
    lock: Lock = field(default_factory=Lock)


class Cache(Generic[Kept]):
    """The few that were last used. Those who ask for one being made wait for it."""

    def __init__(self, kept: int) -> None:
        self._slots = LRUCache[str, _Slot[Kept]](kept)
        self._lock = Lock()

    def get(self, key: str, stamp: str, make: Callable[[Kept | None], Kept]) -> Kept:
        """For reading only. `make` is given the outdated one, if any."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
        with slot.lock:
            if slot.value is None or slot.stamp != stamp:
                slot.value, slot.stamp = make(slot.value), stamp
            return slot.value
