"""From the web to the hall and back, between two real servers.

The laptop has SQLite. The server has PostgreSQL when the tests run on it, and only then are there
50 mishaps.
"""

import os
import re
import shutil
import signal
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random

import pytest

from scoring.models.ids import ALPHABET, new_link
from tests.air import Signal
from tests.computer import Computer, wait_until
from tests.factories import PASSWORD
from tests.remote import Remote
from tests.tournaments.event import ok
from tournaments.services.handover.calling import Line
from tournaments.wording.handover import Refused

pytestmark = pytest.mark.slow

MISHAPS = 50 if os.environ.get("DATABASE_URL") else 5
PAIRS = 11
SWISS = {"format": "swiss", "rounds": 5}


class Hotspot(Signal):
    """`strike` is called once, when `strike_at` bytes have passed. It may cut the rest off."""

    strike, strike_at = None, 0

    def carry(self, data):
        room = self.strike_at - self.carried
        if room < len(data) and (strike := vars(self).pop("strike", None)):
            data = data[: max(room, 0)] if strike() == "cut" else data
        return super().carry(data)


class Both:
    def __init__(self, web, laptop, hotspot):
        self.web, self.laptop, self.hotspot = web, laptop, hotspot
        self.running = {web: web.start()}
        tokens = {laptop: laptop.token()}
        self.running[laptop] = laptop.start()
        web.wait_for(self.running[web])
        setup = re.search(r"/setup/\S+", web.printed())[0]
        web.submit(setup, username="ana", password=PASSWORD, again=PASSWORD)
        tokens[web] = web.token()
        laptop.wait_for(self.running[laptop])
        self.api = {each: Remote(each.port, token) for each, token in tokens.items()}
        self.taking = None

    def announced(self):
        """An event on the server, in a club of its own, for which people have registered."""
        cup = self.api[self.web].event(0, SWISS)
        self.web.submit(f"/t/{cup.id}/desk/announcement/", takes_registrations="on")
        for number in range(1, PAIRS + 1):
            pair = {"first": f"P{number}a", "second": f"P{number}b", "contact": "555"}
            phone = Computer(self.web.home)
            phone.port = self.web.port
            phone.submit(f"/t/{cup.id}/register/", link=new_link(), **pair)
        assert len(ok(cup.api.get(f"{cup.url}/entrants"))) == PAIRS
        return cup

    def link(self, cup):
        link = ok(self.api[self.web].post(f"{cup.url}/handover"))["link"]
        return link.replace(f"http://127.0.0.1:{self.web.port}", self.hotspot.url)

    def take(self, link):
        command, laptop = [*self.laptop.command, "take", link], self.laptop
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        self.taking = subprocess.Popen(command, env=laptop.env, **pipes)
        said = self.taking.communicate(timeout=120)[0]
        return self.taking.returncode, said

    def state(self, cup, on):
        return ok(self.api[on].get(f"{cup.url}/handover"))

    def cause(self, cup):
        return (self.state(cup, self.laptop)["trouble"] or {}).get("cause")

    def give_back(self, cup):
        ok(self.api[self.laptop].post(f"{cup.url}/give-back"))
        wait_until(lambda: self.state(cup, self.laptop)["phase"] == "returned")

    def writers(self, cup):
        """The server is tried first: it starts only after the laptop has stopped for good."""
        tried = (api.put(f"{cup.url}/scoring", {"scoring": "accept"}) for api in self.both_apis)
        return [answer.status_code == 200 for answer in tried]

    @property
    def both_apis(self):
        return self.api[self.web], self.api[self.laptop]

    def follows(self, cup):
        web, laptop = (ok(api.get(f"{cup.url}/standings")) for api in self.both_apis)
        return web == laptop

    def cut(self):
        self.hotspot.state = "off"

    def kill(self, computer):
        if computer is self.laptop and self.taking:
            self.taking.kill()
        os.killpg(self.running[computer].pid, signal.SIGKILL)
        self.running[computer].wait()

    def mend(self):
        self.hotspot.state = "on"
        for computer, process in self.running.items():
            if process.poll() is not None:
                wait_until(lambda computer=computer: not computer.is_listening())
                self.running[computer] = computer.serve()
                self.api[computer].connection.close()

    def outcome(self, cup):
        """All that the server says of it, without ids and hours."""
        paths = f"{cup.url}/standings", f"{cup.url}/history", f"clubs/{cup.club}/tables"
        standings, history, tables = (ok(self.api[self.web].get(path)) for path in paths)
        assert history["pages"] == 1

        def plain(rows):
            return [
                re.sub(rf"'[{ALPHABET}]{{13}}'|'id': \d+|'at': '.*?'", "", str(row)) for row in rows
            ]

        # Partners are level on everything, and then go by their ids.
        records = [sorted(plain(tables[name])) for name in ("players", "pairs")]
        return plain(standings), plain(history["changes"]), *records


@pytest.fixture
def both(host, tmp_path):
    (home := tmp_path / "laptop").mkdir()
    laptop = Computer(home)
    try:
        with Hotspot(host.port).running() as hotspot:
            yield Both(host, laptop, hotspot)
    finally:
        laptop.shut_down()


def steps_of_the_day(cup):
    """Each takes an API, and does no harm if it is repeated."""

    def draw(number, api):
        assert api.post(f"{cup.url}/rounds", {"number": number}).status_code in (201, 409)

    def result(number, table, api, **more):
        match = ok(api.get(f"{cup.url}/rounds/{number}"))["matches"][table]
        totals = [200, 10 * number + table][:: -1 if (number + table) % 3 == 0 or more else 1]
        ok(api.put(f"games/{match['games'][0]}/result", {"totals": totals, **more}))

    def late_entry(api):
        entered = api.post(f"{cup.url}/entrants", [{"players": ["Tardío", "Ñico"]}])
        assert entered.status_code in (201, 422)

    for number in range(1, 6):
        if number == 2:
            yield late_entry
        if number == 4:
            yield partial(result, 1, 0, reason="Misread")
        yield partial(draw, number)
        yield from (partial(result, number, table) for table in range(5 if number == 1 else 6))


def run_on_the_server_alone(both):
    cup = both.announced()
    for step in steps_of_the_day(cup):
        step(cup.api)
    outcome = both.outcome(cup)
    assert cup.state["finished"]
    assert all(word in str(outcome) for word in ("Misread", "Tardío", "created"))
    return outcome


def test_a_day_in_the_hall_ends_as_it_would_have_on_the_server(both):
    cup = both.announced()
    assert both.take(both.link(cup))[0] == 0
    assert both.writers(cup) == [False, True]
    for step in steps_of_the_day(cup):
        step(both.api[both.laptop])
    wait_until(lambda: both.follows(cup))
    assert "Last update from the hall" in both.web.page(f"/t/{cup.id}/")
    both.give_back(cup)
    assert both.writers(cup) == [True, False]
    assert both.outcome(cup) == run_on_the_server_alone(both)


def test_cuts_and_kills_lose_nothing_double_nothing_and_leave_one_writer(both):
    cup, lot, laptop = both.announced(), Random(18), both.laptop
    links = []

    def take(api):
        if both.state(cup, both.web)["phase"] == "here":
            links.append(both.link(cup))
        both.take(links[-1])
        if not both.writers(cup)[1]:
            raise ConnectionError

    def give_back(api):
        api.post(f"{cup.url}/give-back")

    def wait_until_back():
        wait_until(lambda: both.state(cup, laptop)["phase"] == "returned")

    # It goes home and comes again many times, so that mishaps fall on the way there and back too.
    day, steps = list(steps_of_the_day(cup)), []
    for start in range(0, len(day), 4):
        steps += [take, *day[start : start + 4], give_back]
    unlucky, struck = set(lot.sample(range(len(steps)), MISHAPS)), []

    def strike(kind, delay, done):
        struck.append(kind)

        def happen():
            both.cut() if kind == "cut" else both.kill(kind)
            done.set()

        threading.Timer(0.001 if kind == "cut" else delay, happen).start()
        return kind

    for at, step in enumerate(steps):
        if step is take and at:
            wait_until_back()
        done, finished = threading.Event(), False
        if at in unlucky:
            kind = lot.choice(["cut", both.web, laptop])
            both.hotspot.strike_at = both.hotspot.carried + lot.randrange(
                4000 if step is take else 1500
            )
            both.hotspot.strike = partial(strike, kind, lot.random() * 0.15, done)
        with suppress(ConnectionError):
            step(both.api[laptop])
            finished = True
        if at in unlucky:
            # If too little was sent to set it off, it comes now.
            if not done.wait(4) and (unused := vars(both.hotspot).pop("strike", None)):
                unused()
            assert done.wait(30)
            time.sleep(0.1)
            both.mend()
        assert both.writers(cup) != [True, True]
        if not finished:
            step(both.api[laptop])
    wait_until_back()

    assert (len(struck), both.writers(cup)) == (MISHAPS, [True, False])
    assert both.outcome(cup) == run_on_the_server_alone(both)


def test_each_refusal_comes_with_its_cause(both):
    web, laptop = both.web, both.laptop
    cup, other = (both.api[web].event(8, SWISS) for _event in range(2))

    def shell(computer, code):
        done = computer.run("shell", "-v0", "-c", f"from tournaments.models import *; {code}")
        assert done.returncode == 0, done.stderr

    def refusal_of(link):
        status, said = both.take(link)
        assert status == 1
        return said

    revoked = both.link(cup)
    ok(cup.api.delete(f"{cup.url}/handover"))
    assert "was withdrawn" in refusal_of(revoked)
    expired = both.link(cup)
    shell(web, "Handover.objects.update(expires_at='2020-01-01T00:00Z')")
    assert "has expired" in refusal_of(expired)
    assert both.take(used := both.link(cup))[0] == both.take(both.link(other))[0] == 0
    assert "used already" in refusal_of(used)
    assert "used already" in laptop.run("take", used, DOBLENUEVE_DATA=f"{laptop.data}2").stderr

    cup.api = other.api = both.api[laptop]
    assert laptop.run("backup", "old").returncode == 0
    cup.play(1)
    wait_until(lambda: both.follows(cup))
    standings = ok(both.api[web].get(f"{cup.url}/standings"))
    assert laptop.run("restore", "old").returncode == 0
    cup.play(2)
    wait_until(lambda: both.cause(cup) == "older")
    assert "copia anterior" in both.state(cup, laptop)["trouble"]["message"]

    # The other event's key, sending this one.
    its = f"tournament='{cup.id}'"
    shell(laptop, f"Loan.objects.filter({its}).delete(); Loan.objects.update({its})")
    ok(cup.post("revoke-links"))
    wait_until(lambda: both.cause(cup) == "other-event")
    assert ok(both.api[web].get(f"{cup.url}/standings")) == standings

    ok(both.api[web].delete(f"{other.url}/handover"))
    cup.post("give-back")
    wait_until(lambda: both.cause(cup) == "reclaimed")


class _Answering(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.callers.append(self.client_address)
        self.send_response(307 if self.path == "/moved" else 200)
        self.send_header("Location", "/")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_over_https_it_checks_the_certificate_and_keeps_its_connection(tmp_path, monkeypatch):
    pem = tmp_path / "site.pem"
    making = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*making.split(), "-keyout", pem, "-out", f"{pem}.crt"], check=True, capture_output=True
    )
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(f"{pem}.crt", pem)
    with HTTPServer(("127.0.0.1", 0), _Answering) as site:
        site.socket, site.callers = tls.wrap_socket(site.socket, server_side=True), []
        threading.Thread(target=site.serve_forever, daemon=True).start()
        base = f"https://127.0.0.1:{site.server_port}"
        with pytest.raises(Refused, match="certificate"):
            Line(base).call("/", b"{}")
        monkeypatch.setenv("SSL_CERT_FILE", f"{pem}.crt")
        line = Line(base)
        assert line.call("/", b"{}") == b"{}"
        with pytest.raises(Refused, match="did not answer as expected"):
            line.call("/moved", b"{}")
        line.close()
        site.shutdown()
    assert (len(site.callers), len(set(site.callers))) == (2, 1)
