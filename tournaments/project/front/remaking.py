"""Making stale pages again, many at a time and without Django's middleware.

After a result each phone needs a page of its own. The way to its view and the view's first query
would cost more than the page.
"""

import asyncio
from collections import deque
from contextlib import suppress

from django.utils import translation

from scoring import access
from scoring.views.public import Source, club_of
from tournaments.project.front.answers import Answer
from tournaments.project.front.asking import Asking
from tournaments.project.front.lanes import Lanes, request_of
from tournaments.project.front.pages import Page, Pages, Subjects, moment
from tournaments.queries.right_of_way import giving_way

AT_A_TIME = 25


class Remaker:
    def __init__(self, lanes: Lanes, pages: Pages) -> None:
        self._lanes, self._pages = lanes, pages
        self._queue: deque[tuple[Asking, Page, asyncio.Future[Page | None]]] = deque()
        self._task: asyncio.Task[None] | None = None

    async def remake(self, asking: Asking) -> Page | None:
        """None if Django must be asked in the usual way."""
        old = self._pages.last_for(asking)
        if not (old and old.is_stale and old.source.again and old.answer.status == 200):
            return None
        future: asyncio.Future[Page | None] = asyncio.get_running_loop().create_future()
        self._queue.append((asking, old, future))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())
        return await future

    async def _work(self) -> None:
        while self._queue:
            async with self._lanes.places["refreshes"]:
                batch = [self._queue.popleft() for _ in range(min(AT_A_TIME, len(self._queue)))]
                began, made = moment(), {}
                # Whatever goes wrong will do so again in the usual way, which knows what to say.
                with suppress(Exception):
                    made = await self._lanes.threads.run(_remade, {a: old for a, old, _ in batch})
            for asking, _old, future in batch:
                page = self._pages.keep(asking, *made[asking], began) if asking in made else None
                if not future.done():
                    future.set_result(page)


def _remade(pages: dict[Asking, Page]) -> dict[Asking, tuple[Answer, Source]]:
    subjects, made = Subjects(), {}
    for asking, old in giving_way(pages.items()):
        if not (old.source.again and (row := subjects.of(old.source))):
            continue
        # What the middleware added is the same each time.
        headers = dict(old.answer.headers)
        translation.activate(headers[b"content-language"].decode())
        access.enter(club_of(row))
        try:
            response = old.source.again(request_of(asking), row)
        finally:
            access.leave()
        if response.status_code == 200:
            headers[b"etag"] = response["ETag"].encode()
            headers[b"content-length"] = b"%d" % len(response.content)
            made[asking] = Answer(200, [*headers.items()], response.content), response.source
    return made
