"""Noticing that the computer's time was set, so that round clocks do not jump with it."""

import datetime
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.db import Error as DatabaseFailure
from django.db import connection

from scoring.errors import Problem
from tournaments.services.play.clock import move_clocks

LOOK_EVERY = 1
# Anything less is the system's own fine tuning.
LEAST_JUMP = 3


def elapsed() -> float:
    """Seconds that nobody can set, and that go on during sleep, as a round does."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Watch:
    def __init__(self) -> None:
        self.lead = time.time() - elapsed()

    def look(self) -> None:
        lead = time.time() - elapsed()
        # A jump that cannot be saved now is seen again at the next look.
        with suppress(DatabaseFailure, Problem):
            if abs(jump := lead - self.lead) >= LEAST_JUMP:
                move_clocks(datetime.timedelta(seconds=jump))
            self.lead = lead


@contextmanager
def keeping_clocks_steady() -> Iterator[None]:
    """For one server of an install, or each would move them."""
    stop, watch = Event(), Watch()

    def keep_looking() -> None:
        while not stop.wait(LOOK_EVERY):
            watch.look()
            connection.close()

    # Servers that share a PostgreSQL each have a time of their own.
    if connection.vendor == "sqlite":
        Thread(target=keep_looking, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
