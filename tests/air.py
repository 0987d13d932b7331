"""The air between a phone, or a laptop, and the test's own server.

Playwright's offline switch does not reach a service worker, so this really drops the connections.
"""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        air = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", air.site_port)) as site:
            other_end = {self.request: site, site: self.request}
            while air.state != "off":
                for end in select.select(list(other_end), [], [], 0.05)[0]:
                    if not (data := end.recv(65536)) or air.state == "off":
                        return
                    data = air.carry(data)
                    if air.state == "on":
                        other_end[end].sendall(data)


class Signal(socketserver.ThreadingTCPServer):
    """Its `state` is "on"; "off"; or "dead", which takes requests and answers none."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.site_port, self.state = site_port, "on"
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.carried = 0

    def carry(self, data):
        self.carried += len(data)
        return data

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        yield self
        self.state = "off"
        self.shutdown()
        self.server_close()
