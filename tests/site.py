"""The front under Granian in this process, so that it shares a test's database and settings."""

import asyncio
import threading
from contextlib import contextmanager

from django.db import connections
from django.test import Client
from granian.constants import HTTPModes, Interfaces
from granian.server.embed import Server

from tests.computer import free_port, is_listening, wait_until
from tournaments.project.front.answers import Answer
from tournaments.project.front.app import Front


def cookie_of(user):
    (client := Client()).force_login(user)
    return f"sessionid={client.cookies['sessionid'].value}"


class Site:
    def __init__(self):
        self.port, self.front, self.inside = free_port(), None, 0
        self.url = f"http://127.0.0.1:{self.port}"
        self.loop = asyncio.new_event_loop()

    async def __call__(self, scope, receive, send):
        self.inside += 1
        try:
            front = self.front
            await (front(scope, receive, send) if front else Answer(503, []).send(send))
        finally:
            self.inside -= 1

    @contextmanager
    def running(self):
        options = {"interface": Interfaces.ASGINL, "http": HTTPModes.http1, "log_enabled": False}
        server = Server(self, port=self.port, backlog=1024, **options)
        thread = threading.Thread(
            target=self.loop.run_until_complete, args=[server.serve()], daemon=True
        )
        thread.start()
        wait_until(lambda: is_listening(self.port))
        yield self
        self.loop.call_soon_threadsafe(server.stop)
        thread.join(10)

    @contextmanager
    def opened(self):
        """With a new front, which has left the database when this ends.

        On PostgreSQL a late request can deadlock with the emptying of the tables.
        """
        self.front = front = Front()
        try:
            yield self
        finally:
            self.front = None
            self.loop.call_soon_threadsafe(front.watcher.close)
            wait_until(lambda: not self.inside, 60)
            front.watcher.thread.submit(connections.close_all)
            front.watcher.thread.shutdown()
            front.lanes.threads.shutdown()
