"""Books that are shared between requests: after a result, a whole hall asks for its own pages."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


@dataclass
class _Slot(Generic[Kept]):
    stamp: str = ""
    book: Kept | None = None
    lock: Lock = field(default_factory=Lock)


class Shelf(Generic[Kept]):
    """The few that were last used. Those who ask for one being made wait for it."""

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._slots: OrderedDict[str, _Slot[Kept]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str, stamp: str, make: Callable[[Kept | None], Kept]) -> Kept:
        """For reading only. `make` is given the outdated one, if any."""
        with self._lock:
            slot = self._slots[key] = self._slots.pop(key, _Slot())
            while len(self._slots) > self._kept:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.book is None or slot.stamp != stamp:
                slot.book, slot.stamp = make(slot.book), stamp
            return slot.book
