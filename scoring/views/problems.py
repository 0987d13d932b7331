"""Every failure in words: a page for people, JSON for programs."""

import sys

from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scoring import disk
from scoring.access import not_found
from scoring.errors import Forbidden, Problem

# Damaged, for SQLite; and with no tables, for PostgreSQL.
LOST_DATABASE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "42P01")


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def answer(request: HttpRequest, problem: Problem, status: int | None = None) -> HttpResponse:
    status = status or problem.status
    if is_api(request):
        field = {"field": problem.field} if problem.field else {}
        error = {"message": problem.message, **field, **problem.details}
        return JsonResponse({"error": error}, status=status)
    if request.headers.get("HX-Request"):
        # Shown above the page, which keeps all that was typed in it.
        notice = render_to_string("errors/notice.html", {"message": problem.message})
        return HttpResponse(notice, status=status, headers={"HX-Retarget": "#alerts"})
    # Rendered without the visitor, since the database may be the very thing that failed.
    context = {"message": problem.message, "status": status, "path": request.path}
    return HttpResponse(render_to_string("errors/problem.html", context), status=status)


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    message = _("That is too much to send at once: the limit is %(size)d MB.")
    return answer(request, Problem(message % {"size": limit // 2**20}), 413)


def cut_short(request: HttpRequest) -> HttpResponse:
    message = _("The connection failed before all was sent, so nothing was saved. Send it again.")
    return answer(request, Problem(message), 408)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, DisallowedHost):
        message = _("This server does not answer to that name. Its owner can set DOBLENUEVE_URL.")
        return answer(request, Problem(message))
    return answer(request, Problem(_("The request could not be read. Go back and try again.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, Forbidden(_("Your account is not allowed to do that.")))


def out_of_date(request: HttpRequest) -> HttpResponse:
    message = _(
        "Nothing was saved, because the page was out of date or cookies are off. "
        "Go back, reload the page and send it again."
    )
    return answer(request, Forbidden(message))


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, not_found())


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    if is_api(request):
        message = _("This route takes only %(methods)s.") % {"methods": allowed}
    else:
        message = _("This address cannot be opened that way. Go back and use the page's buttons.")
    response = answer(request, Problem(message), 405)
    response["Allow"] = allowed
    return response


def disk_full(request: HttpRequest) -> HttpResponse:
    message = _(
        "The computer's disk is full, so this was not saved. What was saved before is safe. "
        "Free some space and try again."
    )
    return answer(request, Problem(message), 507)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    code = disk.code_of(error)
    if disk.is_full(error, settings.DATA_DIR):
        return disk_full(request)
    if isinstance(error, db.OperationalError | db.InterfaceError) or code in LOST_DATABASE:
        message = _(
            "The database does not answer, so this may not have been saved. Try again in a moment. "
            "If it is lost or damaged, start Doble Nueve again and restore a backup."
        )
        return answer(request, Problem(message), 503)
    message = _(
        "Something went wrong on our side. What was saved before is safe. "
        "Try again; if it goes on, the server's console has the details."
    )
    return answer(request, Problem(message), 500)
