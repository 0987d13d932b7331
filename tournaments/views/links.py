"""Whole links, for phones and for paper, and their QR codes."""

from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from segno.helpers import make_wifi_data

from tournaments.install import addresses
from tournaments.models import Hall, Tournament
from tournaments.services.play import hall as halls


def base_of(request: HttpRequest) -> str:
    """The address by which this request came."""
    return f"{request.scheme}://{request.get_host()}"


def is_local(base: str) -> bool:
    return addresses.is_loopback(urlsplit(base).hostname or "")


def is_another_device(request: HttpRequest) -> bool:
    """The laptop itself, trying the phones' address, comes from that very address."""
    base = base_of(request)
    return not is_local(base) and request.META.get("REMOTE_ADDR") != urlsplit(base).hostname


def usable_bases(request: HttpRequest) -> list[str]:
    """The best first. An address by which another device has just come is known to work."""
    bases, own = addresses.phone_bases(), base_of(request)
    if is_local(own) or (bases and bases[0].startswith("https:")):
        return bases
    return list(dict.fromkeys([own, *bases]))


def public_base(request: HttpRequest, hall: Hall) -> str:
    """What links for phones begin with. The organizer's own browser may well say localhost."""
    bases = usable_bases(request)
    proven = (base for base in (hall.base, *reversed(hall.printed), hall.phone_seen_on))
    return next((base for base in proven if base in bases), bases[0] if bases else base_of(request))


def base_to_print(request: HttpRequest, tournament: Tournament) -> str:
    """Remembered, so that the desk can be warned when paper carries an old address."""
    base = public_base(request, Hall.of(tournament))
    halls.note_printed(tournament=tournament, base=base)
    return base


def old_bases(request: HttpRequest, hall: Hall) -> list[str]:
    """Addresses on paper at which phones will not find this server."""
    working = usable_bases(request) or [base_of(request)]
    return [base for base in hall.printed if base not in working]


def join_url(base: str, tournament: Tournament) -> str:
    return base + reverse("join", args=[tournament.pk])


def qr_svg(content: str) -> SafeString:
    """Black on white with its quiet zone, in dark mode too. CSS gives `.qr` its size."""
    code = segno.make_qr(content, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg ", '<svg aria-hidden="true" ', 1))


def wifi_qr_svg(hall: Hall) -> SafeString | None:
    if not hall.wifi_name:
        return None
    security = "WPA" if hall.wifi_password else "nopass"
    return qr_svg(make_wifi_data(hall.wifi_name, hall.wifi_password or None, security))
