"""Looking at pages, for those who ask for one now and for phones that wait for a change.

The database alone is asked, so a write by another worker, another server or a command counts like
our own. All who ask at one moment share one query.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error as DatabaseFailure
from django.db import connection

from tournaments.project import database_file
from tournaments.project.front.pages import Page, States, moment, stale_among, states_of

logger = logging.getLogger(__name__)

Found = TypeVar("Found")

# Seconds between looks, while any phone is waiting.
EVERY = 0.25
# And after a write of our own: time for the desk to ask for its own page first.
SOON = 0.03
# Some may have hung up, unnoticed until their time is over.
MOST_WAITING = 20_000


class Watcher:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.is_closed = False
        self._asking: dict[asyncio.Future[None], Page] = {}
        self._waiting: dict[asyncio.Future[bool], Page] = {}
        # Their clubs at the last look, and the pages that have been waited for only since then.
        self._states: States = {}
        self._new: set[Page] = set()
        self._due = 0.0
        self._roused = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        return len(self._waiting) < MOST_WAITING and not self.is_closed

    def look_at(self, page: Page) -> asyncio.Future[None]:
        """Done when the page has been looked at, by a query that has not yet begun."""
        self._asking[future := asyncio.get_running_loop().create_future()] = page
        self._start()
        self._roused.set()
        return future

    async def changes(self, page: Page, seconds: float) -> bool:
        """Whether the page goes stale in that time."""
        if self.is_closed:
            return False
        loop = asyncio.get_running_loop()
        self._waiting[future := loop.create_future()] = page
        self._new.add(page)
        self._start()
        timer = loop.call_later(seconds, _settle, future, False)
        try:
            return bool(await future)
        finally:
            timer.cancel()
            del self._waiting[future]

    def look_soon(self) -> None:
        if self._waiting:
            self._due = min(self._due, asyncio.get_running_loop().time() + SOON)
            self._roused.set()

    def close(self) -> None:
        """Lets go those who wait: a server does not stop until its requests have ended."""
        self.is_closed = True
        self._roused.set()
        for future in self._waiting:
            _settle(future, False)

    def _start(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        now = asyncio.get_running_loop().time
        while self._asking or (self._waiting and not self.is_closed):
            if self._asking:
                asking, self._asking = self._asking, {}
                await self._look({*asking.values()})
                for future in asking:
                    _settle(future, None)
            elif now() < self._due:
                self._roused.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._due):
                        await self._roused.wait()
            if self._waiting and now() >= self._due:
                self._due = now() + EVERY
                await self._look_for_those_waiting()

    async def _look_for_those_waiting(self) -> None:
        """While nothing is written, this costs the same for any number of them."""
        new, self._new = self._new, set()
        if all(page.tried_at == self._states.get(page.source.club_id) for page in new):
            with suppress(DatabaseFailure):
                if self._states and await self._query(states_of, self._states) == self._states:
                    return
        waiting = self._waiting.copy()
        self._states = await self._look({*waiting.values()})
        for future, page in waiting.items():
            if page.is_stale:
                _settle(future, True)

    async def _look(self, pages: Collection[Page]) -> States:
        began, stale = moment(), pages
        states: States = {}
        try:
            states, stale = await self._query(stale_among, pages)
        except DatabaseFailure:
            # Django will say what is wrong to each who asks.
            pass
        except Exception:
            logger.exception("Pages could not be looked at")
        for page in stale:
            page.is_stale = True
        for page in pages:
            page.held_after = began
        return states

    def _query(self, read: Callable[[Any], Found], about: object) -> asyncio.Future[Found]:
        """On a connection that it keeps: taking one from the pool costs more than the query."""

        def run() -> Found:
            database_file.let_go_if_moved()
            try:
                return read(about)
            except DatabaseFailure:
                connection.close()
                raise

        return asyncio.get_running_loop().run_in_executor(self.thread, run)


def _settle(future: asyncio.Future, value: bool | None) -> None:
    if not future.done():
        future.set_result(value)
