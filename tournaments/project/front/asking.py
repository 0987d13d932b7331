"""A request as the front sees it: what it asks for, and its whole body."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import IO, Any

from django.conf import settings
from django.http import parse_cookie

from scoring.views.uploads import ENDLESS, NoBody

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

# Seconds. Proxies and routers forget a connection that is silent for longer.
LONGEST_WAIT = 30
# Seconds without progress after which a sender or a reader is dropped.
STALL = 30
# Bytes a second: a sender may not drip for ever.
SLOWEST = 1000
LONGEST_KEY = 1500
WAIT = re.compile(rb"\bwait=(\d{1,4})")
# All that a shared page may depend on, with the address and the language's cookie.
VARIES_BY = (b"host", b"x-forwarded-proto", b"accept-language", b"hx-request")


class Asking:
    def __init__(self, scope: Message, receive: Receive) -> None:
        self.scope, self.receive = scope, receive
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.is_read = scope["method"] in ("GET", "HEAD")
        self.length = int(self.headers.get(b"content-length", 0))
        self.has_body = bool(self.length) or b"transfer-encoding" in self.headers
        cookies = self.headers.get(b"cookie")
        self.cookies = parse_cookie(cookies.decode("latin1")) if cookies else {}
        # For how many seconds it would rather wait than hear that nothing has changed.
        asked = WAIT.search(self.headers.get(b"prefer", b""))
        self.wait = min(int(asked[1]), LONGEST_WAIT) if asked else 0
        # A page is asking by itself, so nobody is waiting with a finger on the screen.
        self.is_refresh = b"x-refresh" in self.headers or bool(asked)
        # The same for all to whom Django would give the same shared page.
        self.key = (
            scope["path"],
            scope["query_string"],
            self.cookies.get(settings.LANGUAGE_COOKIE_NAME),
            b"gzip" in self.headers.get(b"accept-encoding", b""),
            *map(self.headers.get, VARIES_BY),
        )

    @property
    def is_of_a_member(self) -> bool:
        return settings.SESSION_COOKIE_NAME in self.cookies or b"authorization" in self.headers

    @property
    def is_usual(self) -> bool:
        """Its answer can be kept under its key, which tells nothing of a header sent twice."""
        is_plain = len(self.headers) == len(self.scope["headers"]) and self.scope["method"] == "GET"
        return is_plain and len(str(self.key)) < LONGEST_KEY

    def has(self, etag: bytes) -> bool:
        return etag in self.headers.get(b"if-none-match", b"")

    async def read_body(self, file: IO[bytes]) -> NoBody | None:
        """Into `file`, setting `length`. Answers what went wrong, if anything."""
        now = asyncio.get_running_loop().time
        start, more = now(), True
        try:
            async with asyncio.timeout(None) as limit:
                while more:
                    limit.reschedule(min(now(), start + file.tell() / SLOWEST) + STALL)
                    if (message := await self.receive())["type"] != "http.request":
                        return NoBody.CUT
                    file.write(message.get("body", b""))
                    more = message.get("more_body", False)
                    if not self.length and file.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                        self.length = ENDLESS
                        return NoBody.CUT
            file.flush()
        except TimeoutError:
            return NoBody.CUT
        except OSError:
            return NoBody.NO_ROOM
        if file.tell() < self.length:
            return NoBody.CUT
        self.length = file.tell()
        file.seek(0)
        return None
