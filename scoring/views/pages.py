"""How pages answer: with a form, or by going on to another page with a word on what was done."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scoring.errors import BadInput, Conflict
from scoring.forms.refusals import status_of


def page(
    request: HttpRequest, template: str, form: BaseForm | None = None, **context: Any
) -> HttpResponse:
    """Its status is that of its form, unless the context gives a `status`."""
    status = context.pop("status", status_of(form) if form else 200)
    return render(request, f"{template}.html", {"form": form, **context}, status=status)


def done(
    request: HttpRequest, message: str, to: Any, *arguments: Any, undo: str = ""
) -> HttpResponse:
    """Says what was done, on the page `to`. The message's Undo button posts to `undo`."""
    messages.success(request, message, extra_tags=undo)
    return redirect(to, *arguments)


def not_needed(request: HttpRequest, message: str, to: Any, *arguments: Any) -> HttpResponse:
    """As `done`, where things were already as asked."""
    messages.info(request, message)
    return redirect(to, *arguments)


def shown_once(response: HttpResponse, for_repeats: str) -> HttpResponse:
    """For a page that shows a secret just made. A repeat gets only the words, as a warning."""
    vars(response)["for_repeats"] = for_repeats
    return response


@contextmanager
def telling(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal on the page that comes next. For a button with nothing typed."""
    try:
        yield
    except (BadInput, Conflict) as problem:
        messages.error(request, problem.message)
