"""Keeps the test server off the database between tests."""

import threading
from contextlib import closing, contextmanager


class Gate:
    """A WSGI application that passes requests on only while it is open.

    A closed page's last request may still be running. On PostgreSQL it can deadlock with the
    emptying of the tables, and the next test then finds this one's rows.
    """

    def __init__(self, application):
        self.application = application
        self.is_open = False
        self.inside = 0
        self.changed = threading.Condition()

    def __call__(self, environ, start_response):
        with self.changed:
            admitted = self.is_open
            self.inside += admitted
        if not admitted:
            start_response("503 Service Unavailable", [])
            return []
        try:
            with closing(self.application(environ, start_response)) as response:
                return list(response)
        finally:
            with self.changed:
                self.inside -= 1
                self.changed.notify_all()

    @contextmanager
    def opened(self):
        """Ends when the last request that came in has ended."""
        self.is_open = True
        try:
            yield
        finally:
            with self.changed:
                self.is_open = False
                assert self.changed.wait_for(lambda: not self.inside, 60), "a request never ended"
