"""Long reads pause while the desk is being answered.

Python runs one thread at a time, and a save loses its turn at each of its queries. Beside a thread
that only computes, it would take several times as long.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

LONGEST_PAUSE = 0.5

# Until when each request has the right of way: a long import soon loses it.
_urgent: dict[object, float] = {}
_changed = threading.Condition()


class _Patience(threading.local):
    """A thread pauses for no longer than it has run, so a busy desk cannot stop it."""

    seconds = LONGEST_PAUSE
    since = 0.0
    # Its own right of way.
    urgent_until = 0.0


_patience = _Patience()


@contextmanager
def taking_way() -> Iterator[None]:
    """Meanwhile, other threads pause where they give way."""
    request = object()
    with _changed:
        _urgent[request] = _patience.urgent_until = time.perf_counter() + LONGEST_PAUSE
    try:
        yield
    finally:
        _patience.urgent_until = 0
        with _changed:
            del _urgent[request]
            _changed.notify_all()


def give_way() -> None:
    start = time.perf_counter()
    if _last_urgent() < start or _patience.urgent_until > start:
        return
    allowed = min(LONGEST_PAUSE, _patience.seconds + start - _patience.since)
    with _changed:
        while (left := min(start + allowed, _last_urgent()) - time.perf_counter()) > 0:
            _changed.wait(left)
    _patience.since = time.perf_counter()
    _patience.seconds = allowed - (_patience.since - start)


def _last_urgent() -> float:
    return max(_urgent.copy().values(), default=0)


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, for a loop that may be long."""
    for item in items:
        if _urgent:
            give_way()
        yield item
