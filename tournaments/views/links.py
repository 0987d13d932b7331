"""An event's links, for phones and for paper, and their QR codes."""

from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from segno.helpers import make_wifi_data

from scoring.views.links import Link, base_of, link_to_pass_on, own_base, reach_of, usable_bases
from tournaments.models import Hall, Tournament
from tournaments.services.play import hall as halls


def is_another_device(request: HttpRequest) -> bool:
    """The laptop itself, trying the phones' address, comes from that very address."""
    base = base_of(request)
    is_own_address = request.META.get("REMOTE_ADDR") == urlsplit(base).hostname
    return reach_of(base) != "computer" and not is_own_address


def hall_base(request: HttpRequest, tournament: Tournament) -> str:
    """Of this computer's addresses, the one chosen, printed or proven for this event, if any."""
    hall, bases = Hall.of(tournament), usable_bases(request)
    proven = hall.base, *reversed(hall.printed), hall.phone_seen_on
    return next((base for base in (*proven, *bases) if base in bases), "")


def event_link(request: HttpRequest, name: str, tournament: Tournament) -> Link:
    """To one of its public pages, by the route's name."""
    path = reverse(name, args=[tournament.pk])
    return link_to_pass_on(request, path, tournament.club, hall_base(request, tournament))


def stamp_of(request: HttpRequest, name: str) -> Callable[[Tournament], str]:
    """For a cached page that shows an `event_link`: the laptop may change network."""
    return lambda tournament: repr(event_link(request, name, tournament))


def preview_base(request: HttpRequest, tournament: Tournament) -> str:
    """Where a chat app gets a page's picture: as it got the page. Empty if it can get neither."""
    return str(link_to_pass_on(request, "", tournament.club, own_base(request)))


def note_printed(link: Link, tournament: Tournament) -> None:
    """So that the desk can be warned when paper carries an old address."""
    if link.works:
        halls.note_printed(tournament=tournament, base=link.base)


def old_bases(request: HttpRequest, hall: Hall) -> list[str]:
    """Addresses on paper at which phones will not find this server."""
    working = usable_bases(request) or [base_of(request)]
    return [base for base in hall.printed if base not in working]


def remark_on(link: Link) -> str:
    """What must go with it in a text or a file."""
    return _("The link works only on the hall's Wi-Fi.") if link.wifi_only else ""


def link_qr(link: Link) -> str:
    return qr_svg(link.address) if link.works else ""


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
