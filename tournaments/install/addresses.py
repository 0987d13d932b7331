"""The addresses at which phones can reach this server."""

import ipaddress
import os
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

# Where the server listens, as a URL. `serve` sets it for its workers.
LISTENING = "DOBLENUEVE_LISTENING"


def lan_addresses() -> list[str]:
    """Where phones may reach this computer, the likeliest first."""
    found = [
        ipaddress.IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    usable = {address for address in found if not address.is_loopback}
    return [str(address) for address in sorted(usable, key=_unlikeliness)]


def _unlikeliness(address: ipaddress.IPv4Address) -> tuple[bool, bool, bool, int]:
    """Home routers give out 192.168.x.x; a virtual machine's network has its host at x.x.x.1."""
    first, *_middle, last = address.packed
    return address.is_link_local, last == 1, first != 192, int(address)


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def listens_for_phones() -> bool:
    host = urlsplit(os.environ.get(LISTENING, "")).hostname
    return bool(host and not is_loopback(host))


def phone_bases() -> list[str]:
    """Scheme, host and port, the likeliest first. Read each time: the laptop may change network."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not listens_for_phones():
        return []
    listening = urlsplit(os.environ[LISTENING])
    host = listening.hostname or ""
    hosts = lan_addresses() if ipaddress.ip_address(host).is_unspecified else [host]
    return [url_of(each, listening.port or 80) for each in hosts]
