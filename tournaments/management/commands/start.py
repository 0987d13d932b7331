import multiprocessing
import os
import signal
import sys
import time
import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.services import accounts
from tournaments.install import addresses, launch
from tournaments.management import awake, instance, network, server
from tournaments.management.data import open_data, place_of_data, saying_if_full
from tournaments.management.upkeep import upkeep

PORTS_TRIED = 100
# Time for the page that asked for a restart to load.
GRACE = 1.0
# A server that will not stop must not hold up the last backup.
TIME_TO_STOP = 10


class Command(BaseCommand):
    help = "Start the site and open it in the browser. This is what `doblenueve` alone does."
    requires_system_checks = []

    @saying_if_full()
    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *args: sys.exit(0))
        with suppress(KeyboardInterrupt):
            self._open_data()
            with instance.being_first() as first:
                if first:
                    # Not under a server that is running, and still can.
                    self._open_data(read_whole=True)
                    with upkeep(first=True):
                        self._supervise()
                elif url := instance.wait_for_server():
                    self._open(url).join()
                else:
                    message = _("Doble Nueve is running but does not answer. Close its window.")
                    raise CommandError(message)

    def _open_data(self, *, read_whole: bool = False) -> None:
        for notice in open_data(set_aside_if_damaged=True, read_whole=read_whole).notices:
            self.stdout.write(notice)

    def _supervise(self) -> None:
        """Runs the server as a child, so that it can be started again at another address."""
        server.compress_static()
        os.environ["DOBLENUEVE_OWN_WINDOW"] = "1"
        opened_at = None
        while True:
            phones = launch.choices().phones
            address = "0.0.0.0" if phones else "127.0.0.1"
            port = _free_port(address)
            launch.choose(port=port)
            instance.publish(addresses.url_of("127.0.0.1", port))
            child = multiprocessing.get_context("spawn").Process(
                target=server.run_as_child, args=(address, port)
            )
            child.start()
            try:
                if (url := instance.wait_for_server(child.is_alive)) and url != opened_at:
                    self._open(opened_at := url)
                    self.stdout.write(_("Keep this window open. Ctrl-C stops the server."))
                with awake.while_phones_may_come(address, self.stdout.write):
                    while child.is_alive() and launch.choices().phones == phones:
                        child.join(0.5)
                if not child.is_alive():
                    sys.exit(child.exitcode)
                time.sleep(GRACE)
            finally:
                child.terminate()
                child.join(TIME_TO_STOP)
                child.kill()
                child.join()

    def _open(self, url: str) -> Thread:
        path = "/"
        if accounts.needs_setup():
            path = reverse("setup", args=[accounts.issue_setup_secret()])
        self.stdout.write(_("Doble Nueve is at %(url)s") % {"url": url + path})
        self.stdout.write(_("Its data is in %(place)s") % {"place": place_of_data()})
        # With some browsers the call returns only when they are closed.
        opening = Thread(target=webbrowser.open, args=[url + path], daemon=True)
        opening.start()
        return opening


def _free_port(address: str) -> int:
    """The last port used, or the next free one. A server just stopped may hold it a moment."""
    first = launch.choices().port
    for port in [first] * 5 + [*range(first + 1, min(first + PORTS_TRIED, 65536))]:
        with suppress(CommandError):
            # Some systems let one program have 127.0.0.1 while another has every address.
            for host in {address, "127.0.0.1"}:
                network.claimable_address(host, port)
            return port
        time.sleep(0.2 if port == first else 0)
    raise CommandError(_("No free port was found. Restart the computer and try again."))
