"""What differs on Windows. `.ci/windows` runs this under Wine, with no Django set up in pytest."""

import ctypes
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.computer import Computer, wait_until
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.project.program import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "win32", reason="not Windows")]

CTRL_CLOSE_EVENT, PROCESS_ALL_ACCESS = 2, 0x1FFFFF


@pytest.fixture
def computer(tmp_path):
    computer = Computer(tmp_path)
    yield computer
    computer.shut_down()


def succeeds(ran):
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def game_with_a_hand(api):
    game = "games/" + api.event(4, "swiss").draw()["matches"][0]["games"][0]
    ok(api.post(f"{game}/hands", {"winner": 1, "points": 25}))
    return game


def test_it_serves_saves_a_hand_backs_up_and_restores(computer):
    api = Remote(computer.port, computer.token())
    computer.serve()
    game = game_with_a_hand(api)
    assert "Doble Nueve" in computer.page("/")
    succeeds(computer.run("backup", "copy"))
    assert ok(api.post(f"{game}/hands", {"winner": 2, "points": 40}))["totals"] == [25, 40]
    succeeds(computer.run("restore", "copy"))
    assert ok(api.get(game))["totals"] == [25, 0]


@pytest.mark.parametrize("damaged", ["header", "table"])
def test_a_damaged_database_is_restored_once_the_window_is_closed(computer, damaged):
    api = Remote(computer.port, computer.token())
    server = computer.serve()
    game = game_with_a_hand(api)
    succeeds(computer.run("backup", "copy"))
    database = computer.data / "doblenueve.sqlite3"
    with closing(sqlite3.connect(database, timeout=30)) as live:
        where = "SELECT rootpage FROM sqlite_master WHERE name = 'tournaments_prize'"
        [page], [size] = live.execute(where).fetchone(), live.execute("PRAGMA page_size").fetchone()
        live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with database.open("rb+") as file:
        file.seek(0 if damaged == "header" else (page - 1) * size)
        file.write(b"x" * size)

    said = computer.run("restore", "copy").stderr
    assert "Close Doble Nueve's window" in said
    assert "DOBLENUEVE_DATA" not in said
    assert not [*computer.data.glob("damaged-*")]
    server.kill()
    wait_until(lambda: not computer.is_listening())
    assert "damaged-" in succeeds(computer.run("restore", "copy"))
    computer.serve()
    api.connection.close()
    assert ok(api.get(game))["totals"] == [25, 0]


def close_the_window_of(process):
    """As the console does: a new thread in the process runs its handlers, and then it is killed."""
    kernel, pointer = ctypes.WinDLL("kernel32"), ctypes.c_void_p
    kernel.OpenProcess.restype = kernel.CreateRemoteThread.restype = pointer
    handle = pointer(kernel.OpenProcess(PROCESS_ALL_ACCESS, False, process.pid))
    routine, event = ctypes.WinDLL("kernelbase").CtrlRoutine, pointer(CTRL_CLOSE_EVENT)
    thread = kernel.CreateRemoteThread(handle, None, None, routine, event, 0, None)
    assert thread
    kernel.WaitForSingleObject(pointer(thread), 60_000)
    process.kill()
    process.wait()


@pytest.mark.parametrize("alone", [True, False], ids=["doblenueve", "serve"])
def test_a_hall_is_kept_awake_and_closing_its_window_makes_the_last_backup(computer, alone):
    api = Remote(computer.port, computer.token())
    server = computer.start_alone(phones=True) if alone else computer.serve("--lan")
    wait_until(computer.copies)
    ok(api.post("clubs", {"name": "La última"}))
    close_the_window_of(server)

    assert computer.clubs_in_last_copy() == ["La última"]
    assert "may fall asleep" not in computer.printed()
    wait_until(lambda: not computer.is_listening())


def test_taken_alone_out_of_a_zip_the_launcher_says_to_unpack(tmp_path):
    alone = shutil.copy(ROOT / "launchers/Doble-Nueve-Windows.bat", tmp_path)
    env = os.environ | {"LOCALAPPDATA": str(tmp_path)}
    ran = subprocess.run(["cmd", "/c", alone], env=env, input=b"\r\n", capture_output=True)
    assert ran.returncode == 1
    assert b"descomprime el ZIP" in ran.stdout
    assert b"Unpack the ZIP first" in ran.stdout
