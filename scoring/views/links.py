"""Whether a link can work for the person who will get it. `parts/link_notice.html` says why not."""

import ipaddress
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from scoring import hosting
from scoring.models import Club

Reach = Literal["computer", "wifi", "anywhere"]
# Endings of names that only a router or a neighbour can resolve.
LOCAL_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")


@dataclass(frozen=True)
class Link:
    """As text it is the whole address; or nothing, if that would fail whoever gets it."""

    base: str
    path: str
    members_only: bool = False

    def __str__(self) -> str:
        return self.address if self.works else ""

    @property
    def address(self) -> str:
        """Whether or not it works for others: for a link that this computer's user may need."""
        return self.base + self.path

    @property
    def reach(self) -> Reach:
        return reach_of(self.base)

    @property
    def works(self) -> bool:
        return self.reach != "computer" and not self.members_only

    @property
    def wifi_only(self) -> bool:
        return self.works and self.reach == "wifi"

    @property
    def has_switch(self) -> bool:
        """Whether phones are let in from a page, rather than by how the server is started."""
        return bool(settings.HAS_OWN_WINDOW)


def link_to_pass_on(
    request: HttpRequest, path: str, club: Club | None = None, base: str = ""
) -> Link:
    """For someone else's device, though this browser may be on the server itself.

    Give `club` if the page is one that a private club hides. Nothing depends on who asks, but the
    laptop may change network: a cached page puts the link's `repr` in its stamp.
    """
    base = base or settings.PUBLIC_URL or next(iter(usable_bases(request)), base_of(request))
    return Link(base, path, members_only=bool(club and not club.is_public))


def base_of(request: HttpRequest) -> str:
    """The address by which this request came."""
    return f"{request.scheme}://{request.get_host()}"


def own_base(request: HttpRequest) -> str:
    """The address by which the web knows this site."""
    return settings.PUBLIC_URL or base_of(request)


def usable_bases(request: HttpRequest) -> list[str]:
    """The best first. An address by which another device has just come is known to work."""
    bases, own = hosting.host.phone_bases(), base_of(request)
    if reach_of(own) == "computer" or (bases and bases[0].startswith("https:")):
        return bases
    return list(dict.fromkeys([own, *bases]))


def reach_of(base: str) -> Reach:
    """From where an address can be opened, as far as its spelling tells."""
    host = (urlsplit(base).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return "computer"
        return "wifi" if "." not in host or host.endswith(LOCAL_NAMES) else "anywhere"
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "wifi"
