"""Running Granian, with compressed static files and workers that never outlive it."""

import gc
import ipaddress
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.db import connections
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from whitenoise.compress import Compressor

from tournaments.install import addresses
from tournaments.management import sockets, window
from tournaments.project import program
from tournaments.project.front.asking import STALL

APPLICATION = "tournaments.project.asgi.application"
# A server that ends so often in a row, each time within so many seconds, will never start.
TRIES, SHORT_LIFE = 10, 60


def compress_static() -> None:
    """Copy the static files into the data folder, once for each build."""
    target: Path = settings.COMPRESSED_STATIC
    if target.is_dir():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "static")
        for finder in get_finders():
            for name, storage in finder.list(["*.map"]):
                copy = draft / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), copy)
                if compressor.should_compress(name):
                    list(compressor.compress(str(copy)))
        try:
            draft.rename(target)
        except OSError:
            # Another server may have finished first.
            if not target.is_dir():
                raise
    for folder in target.parent.iterdir():
        if folder != target and not folder.name.startswith(tempfile.gettempprefix()):
            shutil.rmtree(folder, ignore_errors=True)


def tell_workers(address: str, port: int) -> None:
    os.environ[addresses.LISTENING] = addresses.url_of(address, port)
    if not settings.PUBLIC_URL:
        # Phones come by whatever address the network has given us.
        loopback = ipaddress.ip_address(address).is_loopback
        os.environ.setdefault("DOBLENUEVE_HOSTS", address if loopback else "*")


def run_as_child(address: str, port: int) -> None:
    """In a process of its own, which ends with its parent."""
    _follow_parent()
    program.prepare()
    django.setup()
    tell_workers(address, port)
    run(address, port, 1)


def run(address: str, port: int, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM. Call `tell_workers` first."""
    connections.close_all()
    # As on Windows and macOS: each worker starts afresh, and reads the settings for itself.
    multiprocessing.set_start_method("spawn", force=True)
    short_lives = 0
    while True:
        server, started = _server(address, port, workers), time.monotonic()
        try:
            server.serve(target_loader=_load_in_worker)
            return
        except SystemExit:
            # Granian gives up when a worker dies twice within seconds.
            short_lives = short_lives + 1 if time.monotonic() - started < SHORT_LIFE else 1
            if server.interrupt_signal or short_lives == TRIES:
                raise


def _server(address: str, port: int, workers: int) -> Any:
    server = Granian(
        APPLICATION,
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        # Left to guess the version, it would wait for ever on a connection that says nothing.
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backlog=4096,
        backpressure=sockets.allow_connections(),
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    )
    if hangup := getattr(signal, "SIGHUP", None):
        # Granian would take the closing of its terminal for a wish to reload.
        under_nohup = signal.getsignal(hangup) == signal.SIG_IGN
        handler = signal.SIG_IGN if under_nohup else window.once(server.signal_handler_interrupt)
        server.on_startup(lambda: signal.signal(hangup, handler))
    return server


def _load_in_worker(application: str) -> Callable[..., Any]:
    _follow_parent()
    sockets.drop_stalled_readers(STALL)
    loaded = import_string(application)
    import_module(settings.ROOT_URLCONF)
    # The program's own objects never go, and looking them over again would stall a page.
    gc.freeze()
    gc.set_threshold(10_000)
    # After each of its queries, a write waits this long for a thread that is rendering a page.
    sys.setswitchinterval(0.001)
    return loaded


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        # Until Granian takes over, Ctrl-C is for the parent to handle.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    """A parent that is killed outright cannot stop its workers, which would hold the port."""
    parent.join()
    os._exit(1)
