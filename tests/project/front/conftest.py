import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.computer import wait_until
from tests.remote import Remote
from tests.tournaments.event import Event


@pytest.fixture
def cup(site, api, club):
    cup = Event(api, club, 4, "round-robin")
    cup.draw()
    return cup


@pytest.fixture
def ask(site):
    """Each on a connection of its own."""

    def ask(*args, **headers):
        remote = Remote(site.port)
        try:
            return remote.ask(*args, **headers)
        finally:
            remote.connection.close()

    return ask


@pytest.fixture
def meanwhile(site):
    with ThreadPoolExecutor(40) as pool:
        yield pool.submit
        site.loop.call_soon_threadsafe(site.front.watcher.close)


@pytest.fixture
def wait(site, ask, meanwhile):
    """A phone that has the page, and is waiting for the next."""

    def wait(path, **headers):
        etag, before = ask(path, **headers).headers["ETag"], len(site.front.watcher._waiting)
        answer = meanwhile(ask, path, If_None_Match=etag, Prefer="wait=25", **headers)
        wait_until(lambda: len(site.front.watcher._waiting) > before)
        return answer

    return wait


@pytest.fixture
def in_django(site, monkeypatch):
    """The paths that have gone through Django's middleware."""
    paths, django = [], site.front.lanes._django
    answer = django.get_response
    monkeypatch.setattr(django, "get_response", lambda r: paths.append(r.path) or answer(r))
    return paths


@pytest.fixture
def wire(site):
    """A bare connection on which something has been sent."""
    opened = []

    def wire(sent):
        opened.append(connection := socket.create_connection(("127.0.0.1", site.port), 60))
        connection.sendall(sent)
        return connection

    yield wire
    for connection in opened:
        connection.close()
