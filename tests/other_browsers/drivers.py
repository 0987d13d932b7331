"""Starts each browser that Playwright cannot drive, and speaks its protocol.

Each can `evaluate` an expression, `click` a point and `type` text, as a person's input.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from itertools import count
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import websocket

from tests.computer import free_port, is_listening, wait_until

PATIENCE = 60


class Driver:
    def __init__(self, home):
        self.home, self.processes, self.ids = home, [], count(1)
        self.port = free_port()

    def spawn(self, *command, stdout=None, **env):
        with (self.home / "browser.log").open("a") as log:
            process = subprocess.Popen(
                command,
                env=os.environ | {"HOME": str(self.home)} | env,
                stdout=stdout or log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def launch(self, *command, **env):
        process = self.spawn(*command, **env)
        wait_until(lambda: process.poll() is not None or is_listening(self.port))
        assert process.poll() is None, (self.home / "browser.log").read_text()

    def http(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"http://127.0.0.1:{self.port}{path}", data)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)

    def connect(self, url):
        direct = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        self.socket = websocket.create_connection(url, socket=direct, suppress_origin=True)

    def call(self, method, **params):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv())).get("id") != number:
            pass
        if "error" in answer:
            raise OSError(answer)
        return answer["result"]

    def quit(self):
        for process in reversed(self.processes):
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()


class Chromium83(Driver):
    """By the DevTools protocol."""

    agent = "Chrome/83."

    @staticmethod
    def is_installed():
        return bool(shutil.which(os.environ.get("CHROMIUM_83", "")))

    def start(self):
        self.launch(
            os.environ["CHROMIUM_83"],
            Path(__file__).with_name("qt_window.py"),
            QT_QPA_PLATFORM="offscreen",
            QT_QUICK_BACKEND="software",
            QTWEBENGINE_REMOTE_DEBUGGING=str(self.port),
            # Its sandbox knows neither root nor today's system calls.
            QTWEBENGINE_CHROMIUM_FLAGS="--no-sandbox --disable-gpu",
        )
        wait_until(lambda: self.http("/json"))
        self.connect(self.http("/json")[0]["webSocketDebuggerUrl"])

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression)
        if "exceptionDetails" in answer:
            raise OSError(answer)
        return answer["result"]["value"]

    def click(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, text):
        self.call("Input.insertText", text=text)


class ActingDriver(Driver):
    """Both WebDriver protocols describe input as the same lists of actions."""

    def click(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        self.act([{"type": "pointer", "id": "finger", "actions": moves}])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.act([{"type": "key", "id": "keys", "actions": keys}])


class Firefox(ActingDriver):
    """By WebDriver BiDi, which needs no geckodriver."""

    agent = "Firefox/"

    @staticmethod
    def is_installed():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def start(self):
        port = ("--remote-debugging-port", str(self.port))
        self.launch(self.is_installed(), "--headless", "--no-remote", "--profile", self.home, *port)
        wait_until(lambda: "BiDi listening" in (self.home / "browser.log").read_text())
        self.connect(f"ws://127.0.0.1:{self.port}/session")
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 360, "height": 640}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def evaluate(self, expression):
        target = {"context": self.tab}
        answer = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        if answer["type"] != "success":
            raise OSError(answer)
        return answer["result"]["value"]

    def act(self, actions):
        self.call("input.performActions", context=self.tab, actions=actions)


class WebKit(ActingDriver):
    """By classic WebDriver, on a screen of its own."""

    agent = "Version/"

    @staticmethod
    def is_installed():
        return shutil.which("WebKitWebDriver") and shutil.which("Xvfb")

    def start(self):
        screen = self.spawn("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        with screen.stdout:
            display = f":{int(screen.stdout.readline())}"
        self.launch(
            "WebKitWebDriver",
            f"--port={self.port}",
            DISPLAY=display,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        )
        session = self.http("/session", {"capabilities": {}})["value"]["sessionId"]
        self.session = f"/session/{session}"

    def evaluate(self, expression):
        script = {"script": f"return {expression}", "args": []}
        return self.http(f"{self.session}/execute/sync", script)["value"]

    def act(self, actions):
        self.http(f"{self.session}/actions", {"actions": actions})
