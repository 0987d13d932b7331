import io
import ipaddress
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.services import accounts
from tournaments.install import addresses
from tournaments.management import awake, instance, network, server
from tournaments.management.data import has_hidden_damage, open_data, place_of_data, saying_if_full
from tournaments.management.upkeep import upkeep

MAX_WORKERS = 64


class Command(BaseCommand):
    help = "Start the site. Creates or migrates the data first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")
        parser.add_argument(
            "--lan", action="store_true", help="let in phones on this network, and show a QR code"
        )
        parser.add_argument("--demo", action="store_true", help="first add a demo club")

    @saying_if_full()
    def handle(
        self,
        *args: Any,
        host: str | None,
        port: int,
        workers: int,
        lan: bool,
        demo: bool,
        **options: Any,
    ) -> None:
        for option, value, most in (("--port", port, 65535), ("--workers", workers, MAX_WORKERS)):
            if not 1 <= value <= most:
                message = _("%(option)s must be from 1 to %(most)d.")
                raise CommandError(message % {"option": option, "most": most})
        address = network.claimable_address(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        ip = ipaddress.ip_address(address)
        if lan and ip.is_loopback:
            raise CommandError(_("Phones cannot reach that --host. Leave it out with --lan."))
        server.tell_workers(address, port)
        try:
            for notice in open_data().notices:
                self.stdout.write(notice)
            if has_hidden_damage():
                self.stderr.write(_("The database is damaged. Restore a backup."))
            if demo:
                call_command("demo")
                accounts.adopt_clubs()
            server.compress_static()
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        local_url = addresses.url_of("127.0.0.1" if ip.is_unspecified else address, port)
        self._announce(local_url)
        if lan:
            self._invite_phones(addresses.phone_bases())
        self.stdout.write("\n" + _("Keep this window open. Ctrl-C stops the server."))
        self.stdout.flush()
        with (
            instance.being_first() as first,
            upkeep(first=first),
            awake.while_phones_may_come(address, self.stdout.write),
        ):
            if first:
                instance.publish(local_url)
            server.run(address, port, workers)

    def _announce(self, local_url: str) -> None:
        url = settings.PUBLIC_URL or local_url
        self.stdout.write(_("Doble Nueve is at %(url)s") % {"url": f"{url}/"})
        self.stdout.write(_("Its data is in %(place)s") % {"place": place_of_data()})
        if accounts.needs_setup():
            link = url + reverse("setup", args=[accounts.issue_setup_secret()])
            self.stdout.write("\n" + _("Open this link to create your account. It works once:"))
            self.stdout.write(f"  {link}")

    def _invite_phones(self, urls: list[str]) -> None:
        if not urls:
            message = _("This computer is on no network. Join the Wi-Fi and start again.")
            self.stdout.write(f"\n{message}")
            return
        self.stdout.write("\n" + _("Phones on the same Wi-Fi open %(url)s") % {"url": urls[0]})
        code = io.StringIO()
        segno.make_qr(urls[0]).terminal(code, compact=True, border=2)
        self.stdout.write(code.getvalue())
        if urls[1:]:
            self.stdout.write(_("If that fails, try %(urls)s") % {"urls": ", ".join(urls[1:])})
