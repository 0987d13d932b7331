"""The API as a whole: its routers, its authentication and the one shape of its errors."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from scoring.api import clubs, games
from scoring.api.base import Bearer
from scoring.api.reading import explain, read_json
from scoring.errors import Problem
from scoring.views.problems import answer, page_not_found
from tournaments.api import (
    circuits,
    clock,
    club_life,
    handover,
    history,
    leagues,
    mishaps,
    routes,
    table,
)
from tournaments.project.program import VERSION


class _StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


def _empty_body_as_object(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_body(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.body.strip():
            request._body = b"{}"
        return view(request, *args, **kwargs)

    return with_body


api = NinjaAPI(
    title="Doble Nueve",
    version=VERSION,
    description=(
        "Get a token with `doblenueve token USERNAME`. "
        'Every error is `{"error": {"message": "…"}}`, with `field` where one input is at fault.'
    ),
    urls_namespace="api",
    auth=Bearer(),
    parser=_StrictJson(),
    # Swagger would otherwise send the schema's address to a validator on the internet.
    docs=Swagger(settings={"validatorUrl": None}),
)
api.add_decorator(_empty_body_as_object, mode="view")
_OF_AN_EVENT = routes, mishaps, clock, history, table, handover
for module in (clubs, games, *_OF_AN_EVENT, club_life, leagues, circuits):
    api.add_router("", module.router)
api.exception_handler(Problem)(answer)
api.exception_handler(Http404)(page_not_found)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return answer(request, explain(error.errors))


@api.exception_handler(AuthenticationError)
def _unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    message = _(
        "Send a valid token as “Authorization: Bearer TOKEN”. "
        "The command “doblenueve token USERNAME” makes one."
    )
    response = answer(request, Problem(message), 401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises.
    if isinstance(error.__cause__, Problem):
        return answer(request, error.__cause__)
    return answer(request, Problem(error.message), error.status_code)
