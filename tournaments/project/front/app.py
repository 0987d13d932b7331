"""The ASGI application: whole bodies in, unchanged pages from memory, and phones kept waiting."""

import asyncio
import signal
import threading
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from scoring.views.uploads import NoBody
from tournaments.project.front.answers import Answer, Send
from tournaments.project.front.asking import Asking, Message, Receive
from tournaments.project.front.lanes import Lanes
from tournaments.project.front.pages import Page, Pages, moment
from tournaments.project.front.remaking import Remaker
from tournaments.project.front.watcher import Watcher
from tournaments.queries.right_of_way import taking_way

BODY_IN_MEMORY = 256 * 1024


class Front:
    def __init__(self) -> None:
        self.lanes, self.watcher, self._pages = Lanes(), Watcher(), Pages()
        self._remaker = Remaker(self.lanes, self._pages)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        asking = Asking(scope, receive)
        if asking.has_body or not asking.is_read:
            # Its way to a thread and back would also be slowed by one that is rendering.
            with taking_way():
                await (await self._answer_write(asking)).send(send)
            self.watcher.look_soon()
        elif asking.wait and self.watcher.has_room:
            answer = await self._answer_read(asking, asking.wait)
            await answer.send(send, (b"preference-applied", b"wait=%d" % asking.wait))
        else:
            await (await self._answer_read(asking, 0)).send(send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        loop = asyncio.get_running_loop()
        # The server's own word of its end comes only after the last request has ended.
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                theirs = signal.getsignal(number)

                def ours(*args: object, theirs: object = theirs) -> None:
                    loop.call_soon_threadsafe(self.watcher.close)
                    if callable(theirs):
                        theirs(*args)

                signal.signal(number, ours)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _pass_on(self, asking: Asking, body: IO[bytes] | NoBody | None = None) -> Answer:
        async with self.lanes.turn(asking):
            return (await self.lanes.ask(asking, body))[0]

    async def _answer_write(self, asking: Asking) -> Answer:
        if not asking.has_body:
            return await self._pass_on(asking)
        if asking.length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            # Only Django knows who may send so much, and where.
            answer = await self._pass_on(asking, NoBody.NOT_YET)
            if answer.status != 100:
                return answer
        file = SpooledTemporaryFile(BODY_IN_MEMORY)  # noqa: SIM115 - on a full disk, closing fails
        try:
            return await self._pass_on(asking, await asking.read_body(file) or file)
        finally:
            with suppress(OSError):
                file.close()

    async def _answer_read(self, asking: Asking, wait: int) -> Answer:
        arrived, page = moment(), self._pages.good_for(asking)
        # One that is going to wait will have its page looked at soon enough.
        if page and not (wait and asking.has(page.etag)):
            await self.watcher.look_at(page)
        found = page if page and not page.is_stale else await self._fetch(asking, arrived)
        if isinstance(found, Answer):
            return found
        if wait and asking.has(found.etag) and await self.watcher.changes(found, wait):
            found = await self._fetch(asking, arrived)
        return found if isinstance(found, Answer) else found.answer_to(asking)

    async def _fetch(self, asking: Asking, arrived: int) -> Page | Answer:
        if asking.is_refresh and (page := await self._remaker.remake(asking)):
            return page
        async with self.lanes.turn(asking):
            # Another may have fetched it while this one waited for its turn.
            if (page := self._pages.good_for(asking)) and page.held_after > arrived:
                return page
            began = moment()
            answer, source = await self.lanes.ask(asking)
        return self._pages.keep(asking, answer, source, began) or answer
