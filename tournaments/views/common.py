"""What the desk's pages share."""

from collections.abc import Callable
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.access import authorize, role_in
from scoring.forms.refusals import posted, submit
from scoring.models import Club, Role, User
from scoring.views.pages import done, not_needed, page, telling
from tournaments.access import tournament_for
from tournaments.models import Registration, Tournament
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants.undoing import can_undo
from tournaments.wording.registrations import say_done

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")
Service = Callable[Concatenate[Tournament, User, Arguments], Made]
View = Callable[..., HttpResponse]


class AnyDesk:
    """One request to a desk of a club's, from someone whose role has been checked."""

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.request, self.club, self.user = request, club, cast(User, request.user)
        # What was posted, if anything.
        self.data = posted(request)

    @cached_property
    def organizes(self) -> bool:
        return role_in(self.user, self.club) >= Role.ORGANIZER

    def need(self, role: Role) -> None:
        authorize(self.user, self.club, role)


class Desk(AnyDesk):
    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request, tournament.club)
        # The tournament as it was before the request.
        self.tournament, self.snapshot = tournament, Snapshot(tournament)

    def do(
        self, service: Service[Arguments, Made], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Made:
        return service(self.tournament, self.user, *args, **kwargs)

    def press(
        self, service: Service[Arguments, Any], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> bool:
        """As `do`, for a button: a refusal shows on the next page."""
        with telling(self.request):
            self.do(service, *args, **kwargs)
            return True
        return False

    def submit(self, form: BaseForm, service: Callable[..., Any], **more: Any) -> Any:
        return submit(form, service, self.tournament, self.user, **more)

    @property
    def news(self) -> str:
        """What this request has done, as the history tells it. Empty if it did nothing."""
        return say_done(self.tournament.new_lines)

    def page(self, name: str, form: BaseForm | None = None, **context: Any) -> HttpResponse:
        frame = {"tournament": self.tournament, "snapshot": self.snapshot, "page": name}
        context |= frame | {"organizes": self.organizes}
        return page(self.request, f"tournaments/desk/{name}", form, **context)

    def go(
        self, name: str = "desk", *, round: int | None = None, saying: str = "", undo: str = ""
    ) -> HttpResponse:
        """To another of its pages. A list keeps its sorting and its page."""
        query = {"round": round} if round else None if name == "desk" else self.request.GET.dict()
        to = reverse(name, args=[self.tournament.pk], query=query)
        return done(self.request, saying, to, undo=undo)

    def report(self, name: str, about: Registration | None = None) -> HttpResponse:
        """As `go`, saying what this request wrote in the history, and where `about` now waits."""
        lines, undo = self.tournament.new_lines, ""
        if line := next(filter(can_undo, lines), None):
            undo = reverse("desk-undo", args=[line.host, line.pk], query=self.request.GET.dict())
        return self.go(name, saying=say_done(lines, about), undo=undo)


def desk_views(
    desk: Callable[..., AnyDesk], subject_for: Callable[..., object], key: str
) -> tuple[Callable[[View], View], Callable[[View], View]]:
    """Decorators for secretaries' views and for organizers'. A view under one takes a `desk` in
    place of the request and the id that its address has as `key`."""

    def needing(role: Role, view: View) -> View:
        @wraps(view)
        def at_the_desk(request: HttpRequest, **address: Any) -> HttpResponse:
            return view(desk(request, subject_for(request.user, address.pop(key), role)), **address)

        return at_the_desk

    return partial(needing, Role.SECRETARY), partial(needing, Role.ORGANIZER)


for_secretaries, for_organizers = desk_views(Desk, tournament_for, "tournament_id")


def unchanged(request: HttpRequest) -> HttpResponse:
    """Back to a form that was sent as it was shown."""
    return not_needed(request, _("There was no change to save."), request.path)


def whole(text: str | None) -> int | None:
    """A small whole number from a link or a hidden box."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else None
