"""How large a request may be. Django's own limit leaves out the files in it."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])
# Room for the other fields of the form.
SLACK = 64 * 1024


def takes_upload(most_bytes: int, *, install_owner_only: bool = False) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.upload_limit = most_bytes, install_owner_only  # type: ignore[attr-defined]
        return view

    return mark


def passed_limit(request: HttpRequest) -> int | None:
    """The limit that the request says it will pass, before any of it is read."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    stated = str(request.META.get("CONTENT_LENGTH") or "")
    if not stated.isdigit() or int(stated) <= usual:
        return None
    try:
        most, owner_only = resolve(request.path_info).func.upload_limit  # type: ignore[attr-defined]
    except (Resolver404, AttributeError):
        return usual
    allowed = request.user.is_superuser if owner_only else request.user.is_authenticated
    limit = most if allowed else usual
    return limit if int(stated) > limit + SLACK * allowed else None
