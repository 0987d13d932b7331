"""A real server, among phones that stall, and on a computer that allows it little."""

import os
import signal
import socket
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest

from tests.computer import wait_until
from tests.phones import AT_MOST_EVERY, Phone, hall_of
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.project.environment import POOL

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def worker_of(host, server):
    def is_worker(pid):
        with suppress(OSError):
            return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()

    return next(filter(is_worker, host.workers_of(server)), None)


def is_open_at_the_server(connection):
    """Reading from it would make it no longer stalled."""
    ends = (connection.getpeername()[1], connection.getsockname()[1])
    return "0100007F:{:04X} 0100007F:{:04X} 01".format(*ends) in Path("/proc/net/tcp").read_text()


def test_nobody_notices_stalled_phones_and_they_are_dropped_in_time(host):
    api = Remote(host.port, host.token())
    host.run("shell", "-c", "from tournaments.management.server import compress_static as c; c()")
    [static] = (host.data / "static").iterdir()
    (static / "large.bin").write_bytes(large := os.urandom(32 * 2**20))
    host.serve()
    download, cup = f"/static/{static.name}/large.bin", api.event(2, "knockout")
    form = b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n\r\nusername="
    reader = f"GET {download} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()

    with ExitStack() as stack:
        stalled = []
        for sent in [form] * 60 + [reader] * 12 + [form[:30], b""] * 6:
            stalled.append(stack.enter_context(socket.create_connection(("127.0.0.1", host.port))))
            stalled[-1].sendall(sent)

        game = cup.draw()["matches"][0]["games"][0]
        assert ok(api.put(f"games/{game}/result", {"totals": [200, 143]}))["finished"]
        assert host.ask(download).body == large
        assert all(map(is_open_at_the_server, stalled))

        wait_until(lambda: not any(map(is_open_at_the_server, stalled)))
    assert "Traceback" not in host.printed()


def test_600_phones_are_served_under_a_soft_limit_of_256_files(host):
    api = Remote(host.port, host.token())
    host.command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *host.command]
    server = host.serve()
    cup = api.event(20, "swiss")
    pages = [f"/t/{cup.id}/players/{entrant}/" for entrant in cup.seeds]

    with hall_of([Phone(host.port, page) for page in pages * 30]) as hall:
        assert len(os.listdir(f"/proc/{worker_of(host, server)}/fd")) > 600
        cup.draw()
        wait_until(lambda: all("my-table" in phone.text for phone in hall.phones))
        assert set(hall.statuses) <= {200, 304}
        if url := host.env.get("DATABASE_URL"):
            with psycopg.connect(url) as own:
                query = (
                    "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
                )
                assert own.execute(query).fetchone()[0] <= POOL["max_size"]

        # Those who wait are let go, so that the worker ends by itself and is not killed.
        time.sleep(2 * AT_MOST_EVERY)
        before = hall.statuses[304]
        server.terminate()
        assert server.wait(60) == 0
        wait_until(lambda: hall.statuses["lost"] >= 600)
        assert hall.statuses[304] > before


def test_a_worker_that_is_killed_again_and_again_comes_back(computer):
    server, killed = computer.serve(), {None}
    for _ in range(3):
        wait_until(lambda: worker_of(computer, server) not in killed)
        killed.add(worker := worker_of(computer, server))
        os.kill(worker, signal.SIGKILL)
    wait_until(lambda: worker_of(computer, server) not in killed)

    assert computer.wait_for(server)
    assert computer.ask("/healthz").status == 200
    server.terminate()
    assert server.wait(60) == 0
