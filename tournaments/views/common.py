"""What the organizer's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from scoring.access import role_in
from scoring.errors import BadInput, Conflict
from scoring.models import Role, User
from tournaments.models import Tournament


def member(request: HttpRequest) -> User:
    """The visitor, once a role has been checked."""
    return cast(User, request.user)


def desk_page(
    request: HttpRequest, tournament: Tournament, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    organizes = role_in(request.user, tournament.club) >= Role.ORGANIZER
    context = {"tournament": tournament, "page": name, "organizes": organizes, **context}
    return render(request, f"tournaments/desk/{name}.html", context, status=status)


def to_desk(tournament: Tournament, round_number: int | None = None) -> HttpResponse:
    url = reverse("desk", args=[tournament.pk])
    return redirect(f"{url}?round={round_number}" if round_number else url)


@contextmanager
def telling(request: HttpRequest) -> Iterator[None]:
    """For a button with nothing typed: a refusal shows on the page that comes next."""
    try:
        yield
    except (BadInput, Conflict) as problem:
        messages.error(request, problem.message)


def whole(text: str | None) -> int | None:
    """A small whole number from a link or a hidden box."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else None
