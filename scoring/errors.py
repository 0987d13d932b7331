"""What a service raises when it will not do as asked. Messages are in the user's language."""

from typing import Any


class Problem(Exception):
    """`field` names the input at fault; `details` is data for programs and for the page."""

    status = 400

    def __init__(self, message: object, field: str | None = None, **details: Any) -> None:
        super().__init__(str(message))
        self.message = str(message)
        self.field = field
        self.details = details


class BadInput(Problem):
    status = 422


class Conflict(Problem):
    """Not possible in the present state."""

    status = 409


class Stale(Conflict):
    """What the sender saw has changed since."""


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    status = 404


class Throttled(Problem):
    status = 429


class Unfinished(Problem):
    """The same form was sent before, and is still being acted on."""

    status = 202
