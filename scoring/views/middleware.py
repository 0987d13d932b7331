from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import get_max_age, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from scoring import access
from scoring.errors import Forbidden, Problem
from scoring.views import problems
from scoring.views.site import previous_page
from scoring.views.uploads import NO_BODY, NoBody, passed_limit


class SiteMiddleware:
    """What holds for every view: refusals in words, and a way back from an expired login."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if limit := passed_limit(request):
            return problems.too_large(request, limit)
        match request.META.get(NO_BODY):
            case NoBody.NOT_YET:
                return HttpResponse(status=100)
            case NoBody.CUT:
                return problems.cut_short(request)
            case NoBody.NO_ROOM:
                return problems.disk_full(request)
        try:
            response = self.get_response(request)
        finally:
            # `access.authorize` enters a club.
            access.leave()
        if response.status_code == 405:
            response = problems.wrong_method(request, response.get("Allow", ""))
        elif response.status_code == 302 and asks_for_login(response):
            response = _login_and_return(request)
        patch_vary_headers(response, ["HX-Request"])
        if _is_for_a_member(request) and not get_max_age(response):
            # Else Back would show it from the browser's cache after logging out.
            response["Cache-Control"] = "private, no-store"
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Problem):
            return None
        if isinstance(error, Forbidden) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return problems.answer(request, error)


def _is_for_a_member(request: HttpRequest) -> bool:
    """Whether the view asked who the visitor is, as no public page does, and there was a login."""
    return request.session.accessed and settings.SESSION_COOKIE_NAME in request.COOKIES


def asks_for_login(response: HttpResponse) -> bool:
    target = urlsplit(response["Location"])
    return target.path == reverse("login") and target.query.startswith("next=")


def _login_and_return(request: HttpRequest) -> HttpResponse:
    """Return to the page that was on screen, not to the address that its form was sent to."""
    from_htmx = "HX-Request" in request.headers
    is_page = request.method in ("GET", "HEAD") and not from_htmx
    redirect = redirect_to_login(request.get_full_path() if is_page else previous_page(request))
    if from_htmx:
        return HttpResponseClientRedirect(redirect.url, headers={"Login-Needed": "yes"})
    return redirect
