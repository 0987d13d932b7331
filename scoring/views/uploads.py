"""How large a request may be, and whether it came whole. Django's own limit leaves out files."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])
# Room for the other fields of the form.
SLACK = 64 * 1024
# The key of `request.META` under which a server says why it gives no body.
NO_BODY = "doblenueve.no_body"
# Stated for a body in chunks that passes the usual limit, so that no view takes a part of it.
ENDLESS = 2**62


class NoBody(Enum):
    # It is large, and will be read only if the answer is 100.
    NOT_YET = auto()
    # The sender stalled, or the connection was lost.
    CUT = auto()
    NO_ROOM = auto()


def takes_upload(
    most_bytes: int,
    *,
    install_owner_only: bool = False,
    by_link: Callable[..., bool] = lambda **address: False,
) -> Callable[[View], View]:
    """`by_link` says whether the parts of an address let in someone who has no account."""

    def mark(view: View) -> View:
        view.upload_limit = most_bytes, install_owner_only, by_link  # type: ignore[attr-defined]
        return view

    return mark


def passed_limit(request: HttpRequest) -> int | None:
    """The limit that the request says it will pass, before any of it is read."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    stated = str(request.META.get("CONTENT_LENGTH") or "")
    if not stated.isdigit() or int(stated) <= usual:
        return None
    try:
        found = resolve(request.path_info)
        most, owner_only, by_link = found.func.upload_limit  # type: ignore[attr-defined]
    except (Resolver404, AttributeError):
        return usual
    allowed = request.user.is_superuser if owner_only else request.user.is_authenticated
    allowed = allowed or by_link(**found.kwargs)
    limit = most if allowed else usual
    return limit if int(stated) > limit + SLACK * allowed else None
