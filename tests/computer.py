"""A computer on which the command is run. INSTALLED_COMMAND points it at an installed copy."""

import http.client
import json
import os
import re
import secrets
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg

from tournaments.project.program import ROOT

INSTALLED = os.environ.get("INSTALLED_COMMAND")
COMMAND = [INSTALLED] if INSTALLED else [sys.executable, str(ROOT / "manage.py")]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Computer:
    def __init__(self, home: Path):
        self.home, self.data, self.log = home, home / "peña de José", home / "serve.log"
        self.env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env |= {"DOBLENUEVE_DATA": str(self.data), "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}
        self.servers, self.databases, self.command = [], [], COMMAND
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.browser.addheaders = [("Accept-Language", "en")]
        self.take_another_port()

    def take_another_port(self):
        self.port = free_port()

    def use_postgresql(self, url):
        """A new database on the server at `url`."""
        name = f"doblenueve_{secrets.token_hex(6)}"
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        self.databases.append((url, name))
        self.env["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()

    def token(self):
        return self.run("token", "ana").stdout.strip()

    def run(self, *arguments, **env):
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.home,
            env=self.env | env,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def start(self, *arguments):
        return self.launch("serve", "--port", str(self.port), *arguments)

    def launch(self, *arguments):
        with self.log.open("w") as log:
            server = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.home,
                env=self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.servers.append(server)
        return server

    def wait_for(self, server):
        wait_until(lambda: server.poll() is not None or self.is_listening())
        assert server.poll() is None, self.printed()
        return server

    def serve(self, *arguments):
        return self.wait_for(self.start(*arguments))

    def start_alone(self, phones=False):
        """`doblenueve` with no command, and a browser that does nothing."""
        self.data.mkdir(exist_ok=True)
        (self.data / "launch.json").write_text(json.dumps({"phones": phones, "port": self.port}))
        self.env["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c pass %s'
        server = self.launch()
        wait_until(lambda: server.poll() is not None or "Keep this window open" in self.printed())
        return self.wait_for(server)

    def copies(self):
        """The automatic backups, the latest last."""
        return sorted(self.data.glob("backups/*.sqlite3"), key=lambda path: path.stat().st_mtime_ns)

    def clubs_in_last_copy(self):
        with closing(sqlite3.connect(self.copies()[-1])) as copy:
            return [name for (name,) in copy.execute("SELECT name FROM scoring_club")]

    def workers_of(self, server):
        """On Linux."""
        return [
            int(pid)
            for pid in Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
        ]

    def printed(self):
        return self.log.read_text(encoding="utf-8")

    def is_listening(self):
        return is_listening(self.port)

    def ask(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def page(self, path, data=None):
        """As a browser gets it, with its cookies."""
        with self.browser.open(f"http://127.0.0.1:{self.port}{path}", data, timeout=60) as answer:
            return answer.read().decode()

    def submit(self, path, form_at=None, **fields):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page(form_at or path))[1]
        return self.page(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def shut_down(self):
        for server in self.servers:
            server.kill()
            server.wait()
        for url, name in self.databases:
            with psycopg.connect(url, autocommit=True) as server:
                server.execute(f"DROP DATABASE {name} WITH (FORCE)")
