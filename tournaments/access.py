"""Fetch and authorize in one step, for pages and the API alike."""

from scoring.access import Visitor, authorize, fetch
from scoring.models import Role
from tournaments.models import Entrant, Import, Match, Night, Season, Tournament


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
