"""Calling another install. Only a laptop does, and only the server that it took an event from."""

import gzip
import io
import ipaddress
import json
import ssl
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from tournaments.wording.handover import refusal

if TYPE_CHECKING:
    from urllib3 import PoolManager

# Seconds of silence after which a connection is given up.
PATIENCE = 10
# A request's and an answer's headers, in their packets.
OVERHEAD = 1200


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback
    return host == "localhost"


def may_be_called(base: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(base)
        return parts.scheme == "https" or (
            parts.scheme == "http" and is_loopback(parts.hostname or "")
        )
    return False


class Line:
    """It keeps its connection open: a new one costs several times what a result does."""

    def __init__(self, base: str, key: str = "") -> None:
        if not may_be_called(base):
            raise refusal("plain-http")
        self.base, self.key, self.bytes_sent = base, key, 0

    @cached_property
    def _pool(self) -> "PoolManager":
        # Imported here, so that a worker that never calls is spared their memory.
        import certifi
        from urllib3 import PoolManager

        trust = ssl.create_default_context()
        trust.load_verify_locations(certifi.where())
        return PoolManager(ssl_context=trust, retries=False)

    def call(
        self, path: str, body: bytes, *, most_bytes: int = 4096, wait: int = PATIENCE
    ) -> bytes:
        """The answer, cut off just past `most_bytes`. It follows no redirect."""
        from urllib3 import Timeout, exceptions

        packed = gzip.compress(body, mtime=0)
        headers = {
            "Authorization": f"Bearer {self.key}",
            "Content-Type": "application/gzip",
            "Content-Length": str(len(packed)),
            "Accept-Encoding": "gzip",
        }
        # As a file it goes in pieces, each with its own time to get through.
        file = io.BytesIO(packed)
        try:
            response = self._pool.request(
                "POST",
                self.base + path,
                body=file,
                headers=headers,
                redirect=False,
                preload_content=False,
                timeout=Timeout(connect=PATIENCE, read=wait),
            )
            answer = response.read(most_bytes + 1)
        except exceptions.HTTPError as error:
            untrusted = any(isinstance(each, ssl.SSLCertVerificationError) for each in error.args)
            raise refusal("certificate" if untrusted else "unreachable") from error
        finally:
            self.bytes_sent += file.tell() and file.tell() + OVERHEAD
        if len(answer) > most_bytes:
            self.close()
        if response.status != 200:
            raise refusal("too-large" if response.status == 413 else _cause_in(answer))
        return answer

    def close(self) -> None:
        self._pool.clear()


def _cause_in(answer: bytes) -> object:
    with suppress(LookupError, RecursionError, TypeError, ValueError):
        return json.loads(answer)["error"]["cause"]
    return None
