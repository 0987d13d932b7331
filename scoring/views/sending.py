"""One way to send a form: it acts once, and `forms.js` shows its answer in place.

A view says that it has acted by redirecting, or with `pages.shown_once`. Any other answer is a
refusal, a question or a preview, and the same form may be sent again.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from scoring.errors import Unfinished
from scoring.models import User
from scoring.services import sent_forms
from scoring.views import problems
from scoring.views.middleware import asks_for_login
from scoring.views.phones import remember
from scoring.views.site import previous_page

logger = logging.getLogger(__name__)

KEY = "form_key"
# A message's level, words and extra tags.
Told = list[Any]


@dataclass(frozen=True)
class _Claim:
    digest: str
    # As they were before the view.
    session_key: str | None
    told: int


class SendingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if claim := vars(request).get("claim"):
            _settle(claim, request, response)
        if request.method == "POST" and request.headers.get("HX-Target") == "main":
            _for_the_script(request, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not (digest := _digest(request)):
            return None
        try:
            answer = sent_forms.claim(digest)
        except Unfinished as problem:
            return problems.answer(request, problem)
        if answer:
            return _repeat(request, answer)
        vars(request)["claim"] = _Claim(digest, request.session.session_key, len(_told(request)))
        return None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in renews the token, so the repeat of a form that logged someone in ends up here."""
    answer = (digest := _digest(request)) and sent_forms.answer_to(digest)
    if answer and answer["login"] and answer["login"][0] == request.user.pk:
        return _repeat(request, answer)
    return problems.out_of_date(request)


def _digest(request: HttpRequest) -> str:
    """Empty with no key. Another button, or anything typed otherwise, makes it another form."""
    if request.method != "POST" or problems.is_api(request) or not request.POST.get(KEY):
        return ""
    typed = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = [(name, file.name, file.size) for name, file in request.FILES.items()]  # type: ignore[union-attr]
    return salted_hmac(KEY, ascii((request.path, typed, files)), algorithm="sha256").hexdigest()


def _told(request: HttpRequest) -> list[Told]:
    """The messages that wait for the next page, left waiting."""
    waiting: Any = messages.get_messages(request)
    used = waiting.used
    told = [[each.level, str(each.message), each.extra_tags or ""] for each in waiting]
    waiting.used = used
    return told


def _settle(claim: _Claim, request: HttpRequest, response: HttpResponse) -> None:
    try:
        if answer := _answer_for_repeats(claim, request, response):
            sent_forms.keep(claim.digest, answer)
        else:
            sent_forms.release(claim.digest)
    except DatabaseFailure:
        # The view's own answer is still the true one.
        logger.warning("The answer to a form could not be kept", exc_info=True)


def _answer_for_repeats(
    claim: _Claim, request: HttpRequest, response: HttpResponse
) -> dict[str, Any] | None:
    if words := vars(response).get("for_repeats"):
        to, told = request.get_full_path(), [[messages.WARNING, words, ""]]
    elif response.status_code == 302 and not asks_for_login(response):
        to, told = response["Location"], _told(request)[claim.told :]
    else:
        return None
    if told and all(level == messages.ERROR for level, *_words in told):
        return None
    # A browser drops the first answer when it sends again, and with it the cookies of a login.
    user, renewed = request.user, request.session.session_key != claim.session_key
    return {
        "to": to,
        "told": told,
        "cookies": {name: cookie.value for name, cookie in response.cookies.items()},
        "login": user.is_authenticated and renewed and [user.pk, user.get_session_auth_hash()],
    }


def _repeat(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse:
    if answer["login"] and answer["login"][0] != request.user.pk:
        user = User.objects.filter(pk=answer["login"][0], is_active=True).first()
        if user and user.get_session_auth_hash() == answer["login"][1]:
            login(request, user)
    waiting = _told(request)
    for level, words, tags in (each for each in answer["told"] if each not in waiting):
        messages.add_message(request, level, words, tags)
    response = HttpResponseRedirect(answer["to"])
    for name, value in answer["cookies"].items():
        remember(response, name, value)
    return response


def _for_the_script(request: HttpRequest, response: HttpResponse) -> None:
    if response.status_code != 302:
        if "for_repeats" not in vars(response):
            response["Form-Open"] = "yes"
    # Only the page on screen is patched in place: another has scripts and styles of its own.
    elif response["Location"] != previous_page(request) and not asks_for_login(response):
        response.status_code = 200
        response["HX-Redirect"] = response["Location"]
        del response["Location"]
