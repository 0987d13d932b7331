"""Public pages: rendered once for each stamp, language and build, and kept compressed."""

import gzip
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseNotModified
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from scoring.models import Club
from scoring.names import MAX_NAME
from scoring.views import kept_pages

Subject = TypeVar("Subject", bound=Model)
View = TypeVar("View", bound=Callable[..., object])

# `find` asks for the page that has a player's row, and `table` for one of a page's lists.
CHOICES = ("sort", "page", "search", "find", "table", "category")


@dataclass(frozen=True, slots=True)
class Source:
    """What a page was made from, so that the front can tell whether it holds without asking its
    view. It is the `source` of the response."""

    club_id: str
    model: type[Model]
    pk: str
    stamp_of: Callable[[Any], str]
    stamp: str
    is_public: bool
    # Anyone may be given the same answer.
    is_shared: bool
    again: Callable[[HttpRequest, Any], Any] | None


def takes_long(view: View) -> View:
    """For a view that may read all of a club's games. The front lets it hold nobody else up."""
    view.takes_long = True  # type: ignore[attr-defined]
    return view


class Choices:
    """The sortings, pages and searches that an address asks of the lists under `prefix`."""

    def __init__(self, request: HttpRequest, prefix: str = "") -> None:
        self.asked = {
            key: str(text)[:MAX_NAME]
            for key, text in sorted(request.GET.items())
            if text and key.startswith(prefix) and key.endswith(CHOICES)
        }
        # The sorting and the page that each list was really drawn with.
        self.found: dict[str, str] = {}

    def __str__(self) -> str:
        return urlencode(self.asked)


def cached_page(
    request: HttpRequest,
    *,
    stamp: str,
    render: Callable[[], str | bytes],
    variant: str = "",
    lists: Choices | None = None,
    content_type: str | None = None,
) -> HttpResponse:
    """Authorize first. `variant` tells apart the forms that one path takes, such as its sorting.

    Read `stamp` before anything that `render` shows: a page may be newer than its stamp, never
    older. A search of its `lists`, or a sorting or page that they lack, is never kept.
    """
    if request.method not in ("GET", "HEAD"):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    variant += f"?{lists or ''}"
    # Link previews hold whole addresses, so each host has its own copy.
    key = _digest(request.META.get("HTTP_HOST", ""), request.path, variant, get_language())
    version = _digest(key, stamp, settings.BUILD)
    response: HttpResponse
    if version in request.META.get("HTTP_IF_NONE_MATCH", ""):
        response = HttpResponseNotModified()
    else:
        if (body := kept_pages.pages.get(key, version)) is None:
            page = render()
            plain = page.encode() if isinstance(page, str) else page
            body = gzip.compress(plain, compresslevel=6, mtime=0)
            if not lists or lists.asked.items() <= lists.found.items():
                kept_pages.pages.keep(key, version, body)
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(body, content_type, headers={"Content-Encoding": "gzip"})
        else:
            response = HttpResponse(gzip.decompress(body), content_type)
    response["ETag"] = f'W/"{version}"'
    # Private, because a club may be.
    response["Cache-Control"] = "private, no-cache"
    response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def live_page(
    request: HttpRequest,
    subject: Subject,
    stamp_of: Callable[[Subject], str],
    again: Callable[[HttpRequest, Subject], HttpResponse] | None = None,
    **page: Any,
) -> HttpResponse:
    """A `cached_page` that the front can answer from memory, and wake waiting phones for.

    `subject` is a club, or a row with a `club`. After any write to that club, and each minute, the
    front reads the subject again and gives it to `stamp_of`. A page that each phone has its own
    copy of may give `again`, which makes it from the subject and a request that met no middleware.
    """
    club, stamp = club_of(subject), stamp_of(subject)
    response = cached_page(request, stamp=stamp, **page)
    # A view that asked who the visitor is may have another answer for the next.
    is_shared = club.is_public and not (hasattr(request, "session") and request.session.accessed)
    response.source = Source(  # type: ignore[attr-defined]
        club.pk, type(subject), subject.pk, stamp_of, stamp, club.is_public, is_shared, again
    )
    return response


def live_template(
    request: HttpRequest,
    template: str,
    subject: Subject,
    stamp_of: Callable[[Subject], str],
    context_of: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """A `live_page` made from a template, whose lists can be sorted, paged and searched."""
    lists = Choices(request)

    def render() -> str:
        return render_to_string(f"{template}.html", {"lists": lists, **context_of()})

    return live_page(request, subject, stamp_of, render=render, lists=lists)


def club_of(subject: Any) -> Club:
    return subject if isinstance(subject, Club) else subject.club


def any_write(subject: Model) -> str:
    """The stamp of a page that any write to its club may change."""
    return club_of(subject).stamp


def club_records(subject: Model) -> str:
    """As `records_now`, for a row of the club."""
    return records_now(club_of(subject))


def records_now(club: Club) -> str:
    """The stamp of a page that ignores single hands, but not a season or night that runs out."""
    return f"{club.records_stamp}{timezone.localtime(timezone=club.zone):%Y%m%d%H}"


def _digest(*parts: str) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=12).hexdigest()
