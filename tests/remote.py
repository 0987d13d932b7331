"""The API of a running server, as `tests.tournaments.event.Event` wants it."""

import http.client
import json
import time
from dataclasses import dataclass
from functools import partialmethod
from types import SimpleNamespace

from tests.tournaments.event import Event, ok


@dataclass
class Answer:
    status_code: int
    content: bytes
    headers: http.client.HTTPMessage

    def json(self):
        return json.loads(self.content)


class Remote:
    """One connection, kept open."""

    def __init__(self, port, token=""):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.token, self.used_at = token, time.monotonic()

    def ask(self, path, method="GET", body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        # The server closes a connection that has been idle for 30 seconds.
        if time.monotonic() - self.used_at > 15:
            self.connection.close()
        self.used_at = time.monotonic()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            return Answer(response.status, response.read(), response.headers)
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            raise ConnectionError(path) from error

    def send(self, method, path, body=None):
        body = None if body is None else json.dumps(body).encode()
        return self.ask(f"/api/v1/{path}", method, body, Authorization=f"Bearer {self.token}")

    get = partialmethod(send, "GET")
    post = partialmethod(send, "POST")
    put = partialmethod(send, "PUT")
    delete = partialmethod(send, "DELETE")

    def event(self, *args, **options):
        club = SimpleNamespace(pk=ok(self.post("clubs", {"name": "Peña"}))["id"])
        return Event(self, club, *args, **options)
