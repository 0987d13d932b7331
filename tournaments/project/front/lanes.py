"""Running Django in threads. Each kind of request has its own, so that none can block another."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from functools import lru_cache
from typing import IO, Any, TypeVar
from weakref import WeakValueDictionary

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.urls import Resolver404, resolve

from scoring.views.public import Source
from scoring.views.uploads import NO_BODY, NoBody
from tournaments.project.front.answers import Answer
from tournaments.project.front.asking import Asking
from tournaments.queries.right_of_way import give_way, taking_way

Made = TypeVar("Made")

# With the watcher's, these are the most connections that a worker has to the database.
THREADS = {"writes": 3, "members": 2, "visitors": 2, "refreshes": 1, "long": 2}
LONGEST_PATH = 200
URGENT = ("writes", "members")


class Threads(ThreadPoolExecutor):
    async def run(self, work: Callable[..., Made], *args: Any) -> Made:
        return await asyncio.get_running_loop().run_in_executor(self, _as_a_request, work, *args)


def _as_a_request(work: Callable[..., Made], *args: Any) -> Made:
    """With a sound connection to the database, which goes back to the pool afterwards."""
    request_started.send(sender=Threads)
    try:
        return work(*args)
    finally:
        close_old_connections()


class Lanes:
    def __init__(self) -> None:
        self._django = BaseHandler()
        self._django.load_middleware()
        self.threads = Threads(sum(THREADS.values()), "django")
        self.places = {lane: asyncio.Semaphore(count) for lane, count in THREADS.items()}
        self._subjects = WeakValueDictionary[str, asyncio.Lock]()

    @asynccontextmanager
    async def turn(self, asking: Asking) -> AsyncIterator[None]:
        """Waits, holding no thread, until there is one for this request."""
        # Those who want the same club's records would only wait for the first, in a thread each.
        subject = _long_subject(asking)
        alone = self._subjects.setdefault(subject, asyncio.Lock()) if subject else nullcontext()
        async with alone, self.places[_lane_of(asking)]:
            yield

    async def ask(
        self, asking: Asking, body: IO[bytes] | NoBody | None = None
    ) -> tuple[Answer, Source | None]:
        """Within a `turn`."""
        return await self.threads.run(self._answer, asking, body)

    def _answer(
        self, asking: Asking, body: IO[bytes] | NoBody | None
    ) -> tuple[Answer, Source | None]:
        with taking_way() if _lane_of(asking) in URGENT else nullcontext():
            give_way()
            response = self._django.get_response(request_of(asking, body))
            return Answer.of(response), getattr(response, "source", None)


def request_of(asking: Asking, body: IO[bytes] | NoBody | None = None) -> ASGIRequest:
    # Django would raise on a query that is not UTF-8.
    scope = asking.scope | {"query_string": asking.scope["query_string"].decode(errors="replace")}
    request = ASGIRequest(scope, io.BytesIO() if body is None or isinstance(body, NoBody) else body)
    request.META["CONTENT_LENGTH"] = str(asking.length)
    if isinstance(body, NoBody):
        request.META[NO_BODY] = body
    return request


def _lane_of(asking: Asking) -> str:
    if not asking.is_read:
        return "writes"
    if _long_subject(asking):
        return "long"
    return "refreshes" if asking.is_refresh else "members" if asking.is_of_a_member else "visitors"


def _long_subject(asking: Asking) -> str:
    """Whose long work it asks to read; empty for any other request."""
    return _long_subject_at(asking.scope["path"][:LONGEST_PATH]) if asking.is_read else ""


@lru_cache(maxsize=8192)
def _long_subject_at(path: str) -> str:
    try:
        found = resolve(path)
    except Resolver404:
        return ""
    return next(iter(found.kwargs.values()), path) if hasattr(found.func, "takes_long") else ""
