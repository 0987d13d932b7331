"""Whether this computer can serve at an address."""

import errno
import os
import socket

from django.core.management import CommandError
from django.utils.translation import gettext as _


def claimable_address(host: str, port: int) -> str:
    """The numeric form of `host`, if the port is free there.

    Granian would share a port with another Granian in silence, so the trial is made here.
    """
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, kind, _protocol, _name, address = min(found, key=lambda info: info[0])
        with socket.socket(family, kind) as trial:
            if os.name == "posix":
                # The closing connections of a server that has just stopped do not count.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _(
                "Port %(port)d is in use, perhaps by Doble Nueve in another window. "
                "Stop that program, or choose another port with --port."
            )
            raise CommandError(message % {"port": port}) from None
        message = _("Cannot listen on %(host)s, port %(port)d: %(cause)s")
        raise CommandError(message % {"host": host, "port": port, "cause": error}) from None
    return str(address[0])
