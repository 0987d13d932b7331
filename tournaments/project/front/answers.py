"""Django's response as bytes, and sending them at the reader's pace."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http.response import HttpResponseBase

from tournaments.project.front import asking

Send = Callable[[dict[str, Any]], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

PIECE = 128 * 1024


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Headers
    body: bytes = b""
    # The rest of a large file, which closes when it is dropped.
    rest: Iterator[bytes] | None = None

    @classmethod
    def of(cls, response: HttpResponseBase) -> "Answer":
        """In Django's thread. It takes the response over."""
        headers = [
            (name.lower().encode(), text.encode("latin1")) for name, text in response.items()
        ]
        cookies = response.cookies.values()
        headers += [(b"set-cookie", cookie.OutputString().encode()) for cookie in cookies]
        pieces = _pieces(response)
        body = next(pieces)
        is_whole = not response.streaming or len(body) < PIECE
        return cls(response.status_code, headers, body, None if is_whole else pieces)

    def not_modified(self) -> "Answer":
        return Answer(304, [each for each in self.headers if not each[0].startswith(b"content-")])

    async def send(self, send: Send, *more_headers: tuple[bytes, bytes]) -> None:
        headers = [*self.headers, *more_headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        if self.rest is None:
            await send({"type": "http.response.body", "body": self.body})
            return
        piece = self.body
        with suppress(TimeoutError):
            while piece:
                async with asyncio.timeout(asking.STALL):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
                piece = await asyncio.to_thread(next, self.rest, b"")
            await send({"type": "http.response.body"})


def _pieces(response: Any) -> Iterator[bytes]:
    """A short piece is the last, and the response is closed before it is given."""
    piece = bytearray()
    try:
        for part in response if response.streaming else ():
            piece += part
            if len(piece) >= PIECE:
                yield bytes(piece)
                piece.clear()
    finally:
        response.close()
    yield bytes(piece) if response.streaming else response.content
