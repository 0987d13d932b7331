"""Work that a server repeats for as long as it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.db import DatabaseError, connection


@contextmanager
def every(seconds: float, work: Callable[[], object]) -> Iterator[None]:
    """In a thread of its own, starting at once. If the database is away, next time will do."""
    stop = Event()

    def repeat() -> None:
        while True:
            with suppress(DatabaseError):
                work()
            connection.close()
            if stop.wait(seconds):
                return

    Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
