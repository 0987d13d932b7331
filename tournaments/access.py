"""Fetch and authorize in one step, for pages and the API alike."""

from django.utils.translation import gettext as _

from scoring.access import Visitor, authorize, enter, fetch
from scoring.errors import NotFound
from scoring.models import Role
from tournaments.models import (
    Captain,
    Circuit,
    Entrant,
    Import,
    League,
    Match,
    Night,
    Season,
    Tournament,
)


def tournament_for(user: Visitor, tournament_id: str, needs: Role | None = None) -> Tournament:
    tournament = fetch(Tournament.objects.select_related("club"), pk=tournament_id)
    authorize(user, tournament.club, needs)
    return tournament


def entrant_for(user: Visitor, entrant_id: str, needs: Role | None = None) -> Entrant:
    entrant = fetch(Entrant.objects.select_related("tournament__club"), pk=entrant_id)
    authorize(user, entrant.tournament.club, needs)
    return entrant


def match_for(user: Visitor, match_id: str, needs: Role | None = None) -> Match:
    match = fetch(Match.objects.select_related("tournament__club", "round"), pk=match_id)
    authorize(user, match.tournament.club, needs)
    return match


def league_for(user: Visitor, league_id: str, needs: Role | None = None) -> League:
    league = fetch(League.objects.select_related("club"), pk=league_id)
    authorize(user, league.club, needs)
    return league


def captain_for(link: str) -> Entrant:
    """The link is all that a captain needs, even in a private club."""
    if not (team := team_with_link(link)):
        raise NotFound(_("This link does not work any more. Ask the league's secretary for yours."))
    enter(team.tournament.club)
    return team


def team_with_link(link: str) -> Entrant | None:
    captains = Captain.objects.filter(link=link, entrant__tournament__league__isnull=False)
    captain = captains.select_related(
        "entrant__tournament__club", "entrant__tournament__league"
    ).first()
    return captain.entrant if captain else None


def circuit_for(user: Visitor, circuit_id: str, needs: Role | None = None) -> Circuit:
    circuit = fetch(Circuit.objects.select_related("club"), pk=circuit_id)
    authorize(user, circuit.club, needs)
    return circuit


def night_for(user: Visitor, night_id: str, needs: Role | None = None) -> Night:
    night = fetch(Night.objects.select_related("club"), pk=night_id)
    authorize(user, night.club, needs)
    return night


def season_for(user: Visitor, season_id: str, needs: Role | None = None) -> Season:
    season = fetch(Season.objects.select_related("club"), pk=season_id)
    authorize(user, season.club, needs)
    return season


def import_for(user: Visitor, import_id: str) -> Import:
    batch = fetch(Import.objects.select_related("club", "tournament").defer("data"), pk=import_id)
    authorize(user, batch.club, Role.ORGANIZER if batch.tournament else Role.SECRETARY)
    return batch
