"""`doblenueve` alone, as a launcher runs it."""

import json
import os
import socket
import sys

import pytest

from tests.computer import Computer, wait_until
from tournaments.project.program import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def opened(computer):
    """The addresses given to the browser."""
    record, browser = computer.home / "opened", computer.home / "browser.py"
    browser.write_text(f"import sys\nprint(sys.argv[1], file=open({str(record)!r}, 'a'))")
    computer.env["BROWSER"] = f'"{sys.executable}" "{browser}" %s'
    return lambda: record.read_text().split() if record.exists() else []


def remember_port(computer: Computer):
    computer.data.mkdir(parents=True)
    (computer.data / "launch.json").write_text(json.dumps({"phones": False, "port": computer.port}))


def test_it_steps_past_a_busy_port_and_a_second_start_opens_the_first(computer, opened):
    remember_port(computer)
    with socket.create_server(("127.0.0.1", computer.port)):
        first = computer.launch()
        wait_until(opened)
    busy, computer.port = computer.port, int(opened()[0].split(":")[2].split("/")[0])
    assert computer.port > busy
    assert computer.run().returncode == 0
    assert opened()[1].startswith(f"http://127.0.0.1:{computer.port}/setup/")
    assert computer.ask(opened()[1].split(str(computer.port), 1)[1]).status == 200
    first.terminate()
    first.wait(60)
    wait_until(lambda: not computer.is_listening())


def test_the_switch_lets_phones_in_and_is_remembered(computer, opened):
    remember_port(computer)
    server = computer.launch()
    wait_until(opened)
    computer.submit(
        "/setup/" + opened()[0].split("/setup/")[1],
        username="ana",
        password="nueve-nueve",
        again="nueve-nueve",
    )

    def lets_phones_in():
        try:
            return "Phones on this Wi-Fi can come in" in computer.page("/install/")
        except OSError:
            return False

    assert "Let phones in" in computer.page("/install/")
    assert computer.ask("/", Host="192.168.1.20").status == 400
    assert "is restarting" in computer.submit("/install/phones/", "/install/", phones="on")
    wait_until(lets_phones_in)
    assert computer.ask("/", Host="192.168.1.20").status == 200
    server.kill()
    wait_until(lambda: not computer.is_listening())
    computer.launch()
    wait_until(lets_phones_in)


@pytest.mark.skipif(not os.environ.get("TRY_LAUNCHER"), reason="installs from the network")
def test_the_linux_launcher_installs_once_into_a_clean_home(computer, opened):
    home = computer.home / "José María"
    computer.data = home / ".local/share/doblenueve"
    for name in ("DOBLENUEVE_DATA", "XDG_DATA_HOME", "DISPLAY", "WAYLAND_DISPLAY"):
        computer.env.pop(name, None)
    computer.env["HOME"] = str(home)
    computer.command = [str(ROOT / "launchers/Doble-Nueve-Linux.sh")]
    remember_port(computer)
    for starts, installs in ((1, True), (2, False)):
        server = computer.launch()
        wait_until(lambda: len(opened()) == starts or server.poll() is not None, 900)  # noqa: B023
        assert ("Installing" in computer.printed()) == installs
        assert computer.ask("/healthz").status == 200, computer.printed()
        server.terminate()
        assert server.wait(60) == 0
        computer.env |= {"PIP_NO_INDEX": "1", "UV_OFFLINE": "1"}
    assert (computer.data / "doblenueve.sqlite3").exists()
