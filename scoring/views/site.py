"""The front page, and the few addresses that belong to no club."""

from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.models import Club, Install, Membership
from scoring.services.accounts import needs_setup

LISTED_CLUBS = 50


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    mine: list[Membership] = []
    if request.user.is_authenticated:
        mine = list(request.user.memberships.select_related("club").order_by("club__name"))
    others = Club.objects.filter(is_public=True).exclude(pk__in=[m.club_id for m in mine])
    context = {
        "install": Install.current(),
        "needs_setup": needs_setup(),
        "memberships": mine,
        "clubs": others.order_by("-created_at")[:LISTED_CLUBS],
    }
    return render(request, "scoring/home.html", context)


def previous_page(request: HttpRequest) -> str:
    """The path of the page of ours that the request came from; else the front page."""
    url = request.headers.get("HX-Current-URL") or request.headers.get("Referer")
    if url and url_has_allowed_host_and_scheme(url, {request.get_host()}):
        path = urlsplit(url)._replace(scheme="", netloc="", fragment="").geturl()
        if path.startswith("/") and url_has_allowed_host_and_scheme(path, None):
            return path
    return reverse("home")


@require_safe
@never_cache
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """A plain link, because a cached page has no token with which to send a form."""
    if code not in dict(settings.LANGUAGES):
        raise not_found()
    response = redirect(previous_page(request))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Install.objects.exists()
    except DatabaseFailure:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
