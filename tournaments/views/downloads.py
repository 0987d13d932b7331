"""Tables as CSV and XLSX, and a whole club as JSON. A table that a public page shows is public."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.text import slugify
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation.trans_real import parse_accept_lang_header
from django.views.decorators.http import require_safe

from scoring.access import club_for, not_found
from scoring.models import Club, Role
from scoring.views.merged import to_kept_player
from scoring.views.public import takes_long
from tournaments.access import circuit_for, night_for, season_for, tournament_for
from tournaments.exports import archive, grids, site
from tournaments.exports.spreadsheets import Grid, write_csv, write_xlsx
from tournaments.models import Season
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.records.career import Career
from tournaments.queries.records.circuits import Ranking
from tournaments.queries.records.names import Names
from tournaments.queries.records.nights import NightSnapshot
from tournaments.queries.records.seasons import SeasonTables, all_time
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.rounds import stage_numbered
from tournaments.views.common import whole

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "ics": "text/calendar; charset=utf-8",
    "pdf": "application/pdf",
    "zip": "application/zip",
}
IN_MEMORY = 4 * 1024 * 1024
MEMBERS_LISTS: dict[str, Callable[[Club], Grid]] = {
    "roster": grids.roster,
    "teams": grids.teams,
    "games": grids.games,
    "games-alone": grids.games_alone,
    "hands": grids.hands,
}
FILE_NAMES = {
    "roster": pgettext_lazy("file name", "roster"),
    "teams": pgettext_lazy("file name", "teams"),
    "games": pgettext_lazy("file name", "games"),
    "games-alone": pgettext_lazy("file name", "games-alone"),
    "hands": pgettext_lazy("file name", "hands"),
    "ratings": pgettext_lazy("file name", "ratings"),
    "players": pgettext_lazy("file name", "players"),
    "pairs": pgettext_lazy("file name", "pairs"),
    "places": pgettext_lazy("file name", "places"),
    "standings": pgettext_lazy("file name", "standings"),
    "clubs": pgettext_lazy("file name", "clubs"),
    "matches": pgettext_lazy("file name", "matches"),
    "entrants": pgettext_lazy("file name", "entrants"),
    "prizes": pgettext_lazy("file name", "prizes"),
    "categories": pgettext_lazy("file name", "categories"),
    "registrations": pgettext_lazy("file name", "registrations"),
}


def download(name: str, extension: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    filename = f"{slugify(name)[:100] or 'doblenueve'}.{extension}"
    return FileResponse(
        file, as_attachment=True, filename=filename, content_type=TYPES.get(extension)
    )


def send_grid(request: HttpRequest, name: str, format: str, grid: Grid) -> FileResponse:
    """Sends a table. Where the comma is the decimal mark, Excel splits a CSV at semicolons."""
    if format == "xlsx":
        return download(name, format, partial(write_xlsx, grid))
    if format != "csv":
        raise not_found()
    usual = ";" if get_decimal_symbol(_locale_of(request)) == "," else ","
    separator = {"comma": ",", "semicolon": ";"}.get(request.GET.get("separator", ""), usual)
    return download(name, format, partial(write_csv, grid, separator=separator))


def _locale_of(request: HttpRequest) -> Locale:
    """The browser's, with its region: Spain writes 0,5 where Cuba and Mexico write 0.5."""
    asked = [
        tag for tag, _weight in parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    ]
    language = asked[0].split("-")[0] if asked else ""
    regional = [tag for tag in asked if tag.startswith(f"{language}-")][:1]
    # A language that Babel does not know in that region goes by the region's own.
    for tag in (*regional, *(f"und-{tag.rsplit('-')[-1]}" for tag in regional), language):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(tag, sep="-")
    return Locale.parse(get_language(), sep="-")


def _of_season(season: Season, table: str) -> Grid:
    if table not in ("players", "pairs", "places"):
        raise not_found()
    tables = SeasonTables(season)
    if table == "places":
        return grids.places(tables)
    return grids.ranking(tables.snapshot, getattr(tables, table))


@takes_long
@require_safe
def club_table(request: HttpRequest, club_id: str, table: str, format: str) -> FileResponse:
    club = club_for(request.user, club_id, Role.VIEWER if table in MEMBERS_LISTS else None)
    make = MEMBERS_LISTS.get(table) or (grids.ratings if table == "ratings" else None)
    grid = make(club) if make else _of_season(all_time(club), table)
    return send_grid(request, f"{club} {FILE_NAMES[table]}", format, grid)


@takes_long
@require_safe
def season_table(request: HttpRequest, season_id: str, table: str, format: str) -> FileResponse:
    season = season_for(request.user, season_id)
    grid = _of_season(season, table)
    return send_grid(request, f"{season} {FILE_NAMES[table]}", format, grid)


@takes_long
@require_safe
def circuit_table(request: HttpRequest, circuit_id: str, table: str, format: str) -> FileResponse:
    circuit = circuit_for(request.user, circuit_id)
    if not (make := {"players": grids.circuit, "clubs": grids.circuit_clubs}.get(table)):
        raise not_found()
    grid = make(Ranking.of(circuit), category := request.GET.get("category", ""))
    return send_grid(request, f"{circuit} {category} {FILE_NAMES[table]}", format, grid)


@require_safe
def night_table(request: HttpRequest, night_id: str, format: str) -> FileResponse:
    night = night_for(request.user, night_id)
    grid = grids.ranking(Names(night.club), NightSnapshot(night).table)
    return send_grid(request, f"{night.club} {night}", format, grid)


@require_safe
def tournament_table(
    request: HttpRequest, tournament_id: str, table: str, format: str
) -> FileResponse:
    snapshot = public_snapshot(tournament_for(request.user, tournament_id))
    if table in ("standings", "clubs"):
        stage = stage_numbered(snapshot, whole(request.GET.get("stage")))
        grid = getattr(grids, table)(snapshot, stage)
    elif table in ("matches", "entrants", "prizes", "categories"):
        grid = getattr(grids, table)(snapshot)
    else:
        raise not_found()
    return send_grid(request, f"{snapshot.tournament} {FILE_NAMES[table]}", format, grid)


@require_safe
def registrations_table(request: HttpRequest, tournament_id: str, format: str) -> FileResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    grid = grids.registrations(tournament)
    return send_grid(request, f"{tournament} {FILE_NAMES['registrations']}", format, grid)


@takes_long
@require_safe
def record_table(
    request: HttpRequest, club_id: str, format: str, first: str, second: str = ""
) -> HttpResponseBase:
    club = club_for(request.user, club_id)
    if moved := to_kept_player(request, club):
        return moved
    snapshot = club_snapshot(club)
    who = snapshot.side_named(first, second)
    return send_grid(request, snapshot.name(who), format, grids.company(Career(snapshot, who)))


@takes_long
@require_safe
def whole_club(request: HttpRequest, club_id: str) -> FileResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    return download(f"{club} {club.day_of()}", "json", partial(archive.write_club, club))


@takes_long
@require_safe
def tournament_site(request: HttpRequest, tournament_id: str) -> FileResponse:
    tournament = tournament_for(request.user, tournament_id, Role.VIEWER)
    return download(tournament.name, "zip", partial(site.write_site, site.event_pages(tournament)))


@takes_long
@require_safe
def season_site(request: HttpRequest, season_id: str) -> FileResponse:
    season = season_for(request.user, season_id, Role.VIEWER)
    return download(season.name, "zip", partial(site.write_site, site.season_pages(season)))
