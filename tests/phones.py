"""A hall of phones that follow pages as live.js does, in a process of their own."""

import asyncio
import gzip
import multiprocessing
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tests.computer import wait_until
from tournaments.management.sockets import allow_connections

HOLD_SECONDS, AT_MOST_EVERY = 25, 0.5


@dataclass
class Phone:
    port: int
    path: str
    etag: str = ""
    body: bytes = b""
    # By time.monotonic(), which processes share.
    changed_at: float = 0

    @property
    def text(self):
        return gzip.decompress(self.body).decode()

    async def follow(self, statuses):
        while True:
            try:
                await self._follow_on(
                    *await asyncio.open_connection("127.0.0.1", self.port), statuses
                )
            except (OSError, EOFError):
                statuses["lost"] += 1
                await asyncio.sleep(1)

    async def _follow_on(self, reader, writer, statuses):
        while True:
            started = time.monotonic()
            waits = f"If-None-Match: {self.etag}\r\nPrefer: wait={HOLD_SECONDS}\r\nX-Refresh: 1\r\n"
            writer.write(
                f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
                f"Accept-Language: es\r\nAccept-Encoding: gzip\r\n"
                f"{waits if self.etag else ''}\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            statuses[status := int(head[9:12])] += 1
            if status != 304:
                body = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
            if status == 200:
                self.etag, self.body = re.search(r"etag: (.*)\r", head)[1], body
                self.changed_at = time.monotonic()
            await asyncio.sleep(started + AT_MOST_EVERY - time.monotonic())


class Hall:
    def __init__(self, pipe):
        self._pipe = pipe

    def _ask(self, what):
        self._pipe.send(what)
        return self._pipe.recv()

    @property
    def phones(self):
        return self._ask("phones")

    @property
    def statuses(self):
        return self._ask("statuses")

    def wait_for_news(self, since):
        """Until every phone has had a new page since then."""
        wait_until(lambda: self._ask("oldest") > since, 600)


@contextmanager
def hall_of(phones):
    """Yields once each has its page."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(phones, theirs), daemon=True)
    process.start()
    try:
        hall = Hall(ours)
        hall.wait_for_news(0)
        yield hall
    finally:
        process.kill()
        process.join()


def _run(phones, pipe):
    statuses = Counter()
    answers = {
        "phones": lambda: phones,
        "statuses": lambda: statuses,
        "oldest": lambda: min(phone.changed_at for phone in phones),
    }

    async def tell():
        while True:
            pipe.send(answers[await asyncio.to_thread(pipe.recv)]())

    async def main():
        await asyncio.gather(tell(), *(phone.follow(statuses) for phone in phones))

    allow_connections()
    with suppress(EOFError):
        asyncio.run(main())
