"""What the pages of a league's desk share."""

from functools import cached_property
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from scoring.access import not_found
from scoring.views.pages import done, page
from tournaments.access import league_for
from tournaments.models import Entrant, League
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot
from tournaments.views.common import AnyDesk, desk_views


class LeagueDesk(AnyDesk):
    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league.club)
        self.league = league

    @cached_property
    def season(self) -> LeagueSnapshot:
        return LeagueSnapshot(self.league)

    def page(self, name: str, form: BaseForm | None = None, **context: Any) -> HttpResponse:
        frame = {"league": self.league, "season": self.season, "page": name}
        context |= frame | {"organizes": self.organizes}
        return page(self.request, f"tournaments/league/{name}", form, **context)

    def go(self, saying: str, name: str = "league-desk") -> HttpResponse:
        return done(self.request, saying, name, self.league.pk)


for_secretaries, for_organizers = desk_views(LeagueDesk, league_for, "league_id")


def team_in(season: LeagueSnapshot, squad_id: str) -> Entrant:
    if squad_id not in season.teams:
        raise not_found()
    return season.teams[squad_id]


def fixture_in(season: LeagueSnapshot, fixture_id: str) -> Fixture:
    if not (fixture := season.fixture(fixture_id)):
        raise not_found()
    return fixture
