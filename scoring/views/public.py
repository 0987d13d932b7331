"""Public pages: rendered once for each stamp, language and build, and kept compressed."""

import gzip
import hashlib
from collections.abc import Callable
from threading import Lock
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseNotModified
from django.template.loader import render_to_string
from django.utils.translation import get_language

from scoring.names import MAX_NAME
from scoring.views import kept_pages

# Pages that refresh themselves are rendered one at a time. After a result a whole hall asks at
# once, and the desk must not wait behind it.
_refreshing = Lock()


class Choices:
    """The sortings, pages and searches that an address asks of the lists under `prefix`."""

    def __init__(self, request: HttpRequest, prefix: str = "") -> None:
        self.asked = {
            key: str(text)[:MAX_NAME]
            for key, text in sorted(request.GET.items())
            if text and key.startswith(prefix) and key.endswith(("sort", "page", "search"))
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
            may_wait = "HTTP_X_REFRESH" in request.META
            if may_wait and not _refreshing.acquire(blocking=False):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            try:
                page = render()
            finally:
                if may_wait:
                    _refreshing.release()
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


def cached_template(
    request: HttpRequest, template: str, stamp: str, context_of: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """A `cached_page` made from a template, whose lists can be sorted, paged and searched."""
    lists = Choices(request)

    def render() -> str:
        return render_to_string(f"{template}.html", {"lists": lists, **context_of()})

    return cached_page(request, stamp=stamp, render=render, lists=lists)


def _digest(*parts: str) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=12).hexdigest()
