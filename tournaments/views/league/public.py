"""A league as everyone sees it: tables, calendar, teams, cards and players."""

import datetime
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.access import not_found
from scoring.views.links import Link, link_to_pass_on
from scoring.views.merged import to_kept_player
from scoring.views.public import Choices, club_records, live_page, live_template
from tournaments.access import league_for
from tournaments.exports.calendars import calendar_of, moment
from tournaments.models import League
from tournaments.presenters import league as shown
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot
from tournaments.queries.league.squads import Squads
from tournaments.views.downloads import TYPES
from tournaments.views.league.common import fixture_in, team_in

Context = dict[str, Any]
MATCH_LASTS = datetime.timedelta(hours=3)
# The lines of history after which a calendar app must take an entry anew.
MOVES = ("match-moved", "rounds-dated", "team-edited", "card-entered", "card-cleared")


def _page(
    request: HttpRequest,
    league: League,
    name: str,
    context_of: Callable[[LeagueSnapshot], Context],
    link: Link | None = None,
) -> HttpResponse:
    """`link` is one that it shows, which depends on the network."""

    def framed() -> Context:
        season = LeagueSnapshot(league)
        frame = {
            "league": league,
            "club": league.club,
            "season": season,
            "page": name,
            "link": link,
        }
        return frame | context_of(season)

    def stamp_of(current: League) -> str:
        return club_records(current) + repr(link)

    return live_template(request, f"tournaments/league/{name}", league, stamp_of, framed)


def standings(request: HttpRequest, league_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        return {"tables": list(shown.tables(season))}

    return _page(request, league_for(request.user, league_id), "standings", context_of)


def calendar(request: HttpRequest, league_id: str, number: int | None = None) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        return calendar_context(season, number) | {"route": "league-calendar"}

    return _page(request, league_for(request.user, league_id), "calendar", context_of)


def calendar_context(season: LeagueSnapshot, number: int | None) -> Context:
    context = shown.calendar(season, number)
    if number is not None and not 1 <= number <= context["last"]:
        raise not_found()
    return context


def players(request: HttpRequest, league_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        asked = Choices(request).asked
        pairs = any("pairs" in (asked.get("table"), key[:5]) for key in asked)
        prefix = "pairs-" if pairs else "players-"
        return {"of_pairs": pairs, "prefix": prefix, "records": Squads(season).table(1 + pairs)}

    return _page(request, league_for(request.user, league_id), "players", context_of)


def player_page(request: HttpRequest, league_id: str, who: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        squads = Squads(season)
        table = squads.table(1)
        record = next((each for each in table if each.who == (who,)), None)
        team = next((each for each in season.teams.values() if who in squads.now(each)), None)
        if not (record or team):
            raise not_found()
        theirs = {"name": squads.names[who], "record": record, "count": len(table), "team": team}
        return theirs | {"next": _team_context(season, team.pk)["next"] if team else []}

    league = league_for(request.user, league_id)
    return to_kept_player(request, league.club) or _page(request, league, "player", context_of)


def rules(request: HttpRequest, league_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        return {"sections": shown.rules_of(league, season), "seasons": shown.seasons_of(league)}

    return _page(request, league := league_for(request.user, league_id), "rules", context_of)


def teams(request: HttpRequest, league_id: str) -> HttpResponse:
    return _page(request, league_for(request.user, league_id), "teams", lambda season: {})


def _team_context(season: LeagueSnapshot, squad_id: str) -> Context:
    team = team_in(season, squad_id)
    division, fixtures = season.division_of(team), season.fixtures_of(team)
    rows = division.table(division.stages[0]) if any(each.finished for each in fixtures) else []
    today = team.tournament.club.day_of()
    to_play = [each for each in fixtures if not each.finished]
    return {
        "team": team,
        "row": next((row for row in rows if row.entrant == team.pk), None),
        "count": len(rows),
        "fixtures": fixtures,
        "next": [each for each in to_play if each.date and each.date >= today][:1],
        "to_play": to_play,
        "played": [each for each in reversed(fixtures) if each.finished],
    }


def team_page(request: HttpRequest, league_id: str, squad_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        context, squads = _team_context(season, squad_id), Squads(season)
        signings = [each for each in squads.signings if each.entrant_id == squad_id]
        return context | {"squad": squads.now(context["team"]), "signings": signings[::-1]}

    league = league_for(request.user, league_id)
    link = link_to_pass_on(
        request, reverse("league-team-feed", args=[league.pk, squad_id]), league.club
    )
    return _page(request, league, "team", context_of, link)


def printed_fixtures(request: HttpRequest, league_id: str, squad_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        return _team_context(season, squad_id) | {"title": _("Calendar")}

    return _page(request, league_for(request.user, league_id), "printed_fixtures", context_of)


def feed(request: HttpRequest, league_id: str, squad_id: str) -> HttpResponse:
    """A match keeps its id when it moves. One with no date is left out."""

    def entry(fixture: Fixture, day: datetime.date, sequence: int) -> Context:
        return {
            "uid": fixture.match.pk,
            "sequence": sequence,
            "dtstart": moment(day, fixture.hour, league.club),
            "duration": None if fixture.hour is None else MATCH_LASTS,
            "summary": shown.summary(fixture),
            "location": fixture.venue or None,
            "description": f"{league} · {shown.occasion(fixture)}",
        }

    def render() -> bytes:
        team = team_in(season := LeagueSnapshot(league), squad_id)
        hosts = [each.tournament.pk for each in season.snapshots]
        moves = league.club.changes.filter(host__in=hosts, action__in=MOVES).count()
        entries = [entry(each, each.date, moves) for each in season.fixtures_of(team) if each.date]
        return calendar_of(entries, feed=f"{team} · {league}")

    league = league_for(request.user, league_id)
    return live_page(request, league, club_records, render=render, content_type=TYPES["ics"])


def match_page(request: HttpRequest, league_id: str, fixture_id: str) -> HttpResponse:
    def context_of(season: LeagueSnapshot) -> Context:
        fixture = fixture_in(season, fixture_id)
        card = shown.named_card(fixture, as_sent=False)
        return {"fixture": fixture, "card": shown.card_view(fixture, card)}

    return _page(request, league_for(request.user, league_id), "match", context_of)
