"""The server's window is closed. For Windows, see test_windows.py."""

import os
import signal

import pytest

from tests.computer import wait_until
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.management import window

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")]


@pytest.mark.parametrize("alone", [True, False], ids=["doblenueve", "serve"])
def test_closing_the_window_makes_the_last_backup(computer, alone):
    api = Remote(computer.port, computer.token())
    server = computer.start_alone() if alone else computer.serve()
    wait_until(computer.copies)
    ok(api.post("clubs", {"name": "La última"}))

    def hang_up_until_it_ends():
        os.killpg(server.pid, signal.SIGHUP)
        return server.poll() is not None

    wait_until(hang_up_until_it_ends)
    assert computer.clubs_in_last_copy() == ["La última"]
    assert "Traceback" not in computer.printed()
    wait_until(lambda: not computer.is_listening())


def test_under_nohup_a_hang_up_is_ignored(computer):
    computer.command = ["nohup", *computer.command]
    server = computer.start_alone()
    os.killpg(server.pid, signal.SIGHUP)
    assert computer.ask("/healthz").status == 200
    assert server.poll() is None


def test_a_second_hang_up_does_not_break_into_the_first():
    stops = []

    def stop():
        stops.append("stop")
        signal.raise_signal(signal.SIGHUP)

    before = signal.signal(signal.SIGHUP, window.once(stop))
    try:
        signal.raise_signal(signal.SIGHUP)
    finally:
        signal.signal(signal.SIGHUP, before)
    assert stops == ["stop"]
