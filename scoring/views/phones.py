"""What a phone with no account is remembered by."""

import re
import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scoring.hosting import Phone

BROWSER_COOKIE = "pad"
PLAYER_COOKIE = "me"
COOKIE_AGE = 365 * 24 * 3600


def phone_of(request: HttpRequest) -> Phone:
    browser, player = (request.COOKIES.get(name, "") for name in (BROWSER_COOKIE, PLAYER_COOKIE))
    return Phone(
        browser if re.fullmatch(r"[0-9a-f]{32}", browser) else "",
        player if re.fullmatch(r"[0-9a-z]{1,16}", player) else "",
    )


def address_of(request: HttpRequest) -> str:
    """A whole hall may share one. Behind a proxy, the last that the proxy added is the true one."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.PUBLIC_URL else ""
    return str(forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", ""))


def known_or_new_browser(request: HttpRequest) -> str:
    return phone_of(request).browser or secrets.token_hex(16)


def remember(response: HttpResponse, cookie: str, value: str) -> HttpResponse:
    # A player's id is no secret. `me.js` reads it, to mark their rows in pages that all share.
    hidden, secure = cookie != PLAYER_COOKIE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(cookie, value, COOKIE_AGE, secure=secure, httponly=hidden, samesite="Lax")
    return response
