"""How pages show forms, and what services have to say about them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from scoring.errors import Forbidden, NotFound, Problem


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class _Refusal(ValidationError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


@contextmanager
def attempt(form: BaseForm) -> Iterator[None]:
    """A service's refusal becomes an error on the form, and the code after the block runs.

    Forbidden and NotFound pass through: nothing that can be typed would mend them.
    """
    try:
        yield
    except (Forbidden, NotFound):
        raise
    except Problem as problem:
        form.add_error(problem.field if problem.field in form.fields else None, _Refusal(problem))


def problem_of(form: BaseForm) -> Problem | None:
    """The refusal that `attempt` put on the form, if any."""
    errors = [error for errors in form.errors.as_data().values() for error in errors]
    return next((error.problem for error in errors if isinstance(error, _Refusal)), None)


def status_of(form: BaseForm) -> int:
    if problem := problem_of(form):
        return problem.status
    return 422 if form.errors else 200


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that was sent empty."""
    return request.POST if request.method == "POST" else None


def submit(form: BaseForm, service: Callable[..., Any], /, *first: Any, **more: Any) -> Any:
    """Sends a valid form's values to a service, with `attempt`.

    Answers what the service made, or True if that is nothing; None if it was not done.
    """
    if form.is_valid():
        with attempt(form):
            return service(*first, **form.cleaned_data, **more) or True
    return None
