"""What the pages of a league's desk share."""

from collections.abc import Callable
from functools import cached_property, partial, wraps
from typing import Any, cast

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from scoring.access import authorize, not_found, role_in
from scoring.forms.refusals import posted
from scoring.models import Role, User
from scoring.views.pages import done, page
from tournaments.access import league_for
from tournaments.models import Entrant, League
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot

View = Callable[..., HttpResponse]


class LeagueDesk:
    """One request to a league's desk, from someone whose role has been checked."""

    def __init__(self, request: HttpRequest, league: League) -> None:
        self.request, self.league, self.user = request, league, cast(User, request.user)
        self.data = posted(request)

    @cached_property
    def season(self) -> LeagueSnapshot:
        return LeagueSnapshot(self.league)

    def need(self, role: Role) -> None:
        authorize(self.user, self.league.club, role)

    def page(self, name: str, form: BaseForm | None = None, **context: Any) -> HttpResponse:
        organizes = role_in(self.user, self.league.club) >= Role.ORGANIZER
        frame = {"league": self.league, "season": self.season, "page": name, "organizes": organizes}
        return page(self.request, f"tournaments/league/{name}", form, **frame | context)

    def go(self, saying: str, name: str = "league-desk") -> HttpResponse:
        return done(self.request, saying, name, self.league.pk)


def _for(role: Role, view: View) -> View:
    @wraps(view)
    def at_the_desk(request: HttpRequest, league_id: str, **more: Any) -> HttpResponse:
        return view(LeagueDesk(request, league_for(request.user, league_id, role)), **more)

    return at_the_desk


# A view under one of these takes a `LeagueDesk` in place of the request and the league's id.
for_secretaries, for_organizers = partial(_for, Role.SECRETARY), partial(_for, Role.ORGANIZER)


def team_in(season: LeagueSnapshot, squad_id: str) -> Entrant:
    if squad_id not in season.teams:
        raise not_found()
    return season.teams[squad_id]


def fixture_in(season: LeagueSnapshot, fixture_id: str) -> Fixture:
    if not (fixture := season.fixture(fixture_id)):
        raise not_found()
    return fixture
