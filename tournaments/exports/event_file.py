"""One event as an export holds it: the club's own format, with only that event's rows."""

import json
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Q, QuerySet

from scoring.models import Change, Club, Game, Logo, Player
from scoring.services.undoing import UNDO
from tournaments.exports import loading
from tournaments.exports.loading import Tables, records
from tournaments.exports.parts import FORMAT, PARTS, write_tables
from tournaments.install.bulk_sql import one_moment
from tournaments.models import Rulebook, Tournament
from tournaments.wording.club_history import CLUB_SENTENCES
from tournaments.wording.handover import refusal

# Raise it when an event's rows gain a field or change their meaning: an older program would lose
# what it does not know.
EDITION = 1
MAX_BYTES = 64 * 1024 * 1024
# Rows that the club's other events may use too. A snapshot names them, and replaces none.
SHARED = ("players", "rulebooks")
# What a laptop needs of the club itself.
OF_THE_CLUB = ("club", "house_rules")
FACE = ("name", "time_zone", "is_public", "words", "colour")


def own_rows(club: Club, tournament_id: str) -> dict[str, QuerySet[Any]]:
    lookups = {"games": "host", "history": "host", "tournaments": "pk"}
    lookups |= dict.fromkeys(("seats", "hands"), "game__host")
    lookups |= {
        name: part.club.removesuffix("__club")
        for name, part in PARTS.items()
        if part.club.endswith("tournament__club")
    }
    rows = {
        name: PARTS[name].rows_of(club).filter(**{lookup: tournament_id})
        for name, lookup in lookups.items()
    }
    return rows | {"logos": club.logos.filter(pk__in=rows["sponsors"].values("logo"))}


def _player_fields(names: Any) -> Iterator[tuple[str, str]]:
    """Each table and field that holds a player's id. A line-up holds a list of them."""
    for name in names:
        yield from ((name, f.name) for f in PARTS[name].fields if f.related_model is Player)


def write_snapshot(tournament: Tournament, file: IO[bytes], **more: Any) -> None:
    """With only those players whom it names."""
    with one_moment():
        rows = _with_rulebook(tournament)
        lineups = rows["appearances"].filter(lineup__isnull=False).values_list("lineup", flat=True)
        named = Q(pk__in={pk for lineup in lineups for pk in lineup or ()})
        for name, field in _player_fields(rows):
            named |= Q(pk__in=rows[name].values(field))
        write_tables(rows | {"players": tournament.club.players.filter(named)}, file, **more)


def write_with_club(tournament: Tournament, file: IO[bytes], **more: Any) -> None:
    """With all of the club's players, so that a late entry is known in the hall."""
    club, rows = tournament.club, _with_rulebook(tournament)
    rows |= {name: PARTS[name].rows_of(club) for name in (*OF_THE_CLUB, "players")}
    rows["logos"] |= club.logos.filter(pk__in=rows["club"].values("logo"))
    write_tables(rows, file, **more)


def _with_rulebook(tournament: Tournament) -> dict[str, QuerySet[Any]]:
    rulebooks = Rulebook.objects.filter(tournaments=tournament.pk)
    return own_rows(tournament.club, tournament.pk) | {"rulebooks": rulebooks}


def read_content(data: bytes) -> dict[str, Any]:
    """Its "tables" are yet to be checked."""
    if len(data) > MAX_BYTES:
        raise refusal("too-large")
    try:
        content = json.loads(data)
        if content["format"] != FORMAT or not isinstance(content["tables"], dict):
            raise refusal("damaged")
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise refusal("damaged") from error
    return dict(content)


def players_named(tables: Tables) -> set[str]:
    named = {pk for row in records(tables, "appearances") for pk in row["lineup"] or ()}
    for name, field in _player_fields(tables):
        named.update(row.get(field) for row in records(tables, name))
    return named - {"", None}


def load_club(tables: Tables) -> Club:
    """On a laptop, adds the club or brings its face up to date. Takes it out of `tables`."""
    [record] = records(tables, "club")
    logos = {"logos": _taken_out(tables, "logos", {record["logo"]})}
    nothing = {name: PARTS[name].model.objects.none() for name in (*OF_THE_CLUB, "logos")}
    own = {name: tables.pop(name) for name in OF_THE_CLUB}
    if not (club := Club.objects.filter(pk=record["id"]).first()):
        loading.load(own | logos, nothing, {})
    else:
        had = {"logos": Logo.objects.filter(pk=club.logo_id or "")}
        loading.load(logos, had, {Club: {club.pk: club.pk}})
        face = {name: record[name] for name in (*FACE, "logo")}
        Club.objects.filter(pk=club.pk).update(**face)
    club = Club.objects.get(pk=record["id"])
    loading.check_face(club)
    loading.check_logos(club.logos.filter(pk=club.logo_id or ""))
    return club


def _taken_out(tables: Tables, name: str, ids: set[str]) -> dict[str, Any]:
    """Those rows, as a table of their own."""
    table, at = tables[name], tables[name]["fields"].index("id")
    taken = [row for row in table["rows"] if row[at] in ids]
    table["rows"] = [row for row in table["rows"] if row[at] not in ids]
    return {"fields": table["fields"], "rows": taken}


def check_is_of(tables: Tables, club: Club, tournament_id: str) -> None:
    events = [(row["id"], row["club"]) for row in records(tables, "tournaments")]
    allowed = {*own_rows(club, tournament_id), *SHARED}
    if events != [(tournament_id, club.pk)] or not tables.keys() <= allowed:
        raise refusal("other-event")


def load_event(tables: Tables, club: Club, tournament_id: str, players: dict[str, str]) -> None:
    """In the place of the one that is here. `players` has the id here of each that it names."""
    rows = own_rows(club, tournament_id)
    rulebooks = set(club.rulebooks.values_list("pk", flat=True))
    logos = list(rows["logos"].values_list("pk", flat=True))
    _taken_out(tables, "rulebooks", rulebooks)
    places = tables["appearances"]
    at = places["fields"].index("lineup")
    for row in places["rows"]:
        row[at] = row[at] and [pk and players[pk] for pk in row[at]]
    known = {Club: {club.pk: club.pk}, Player: players, Rulebook: {pk: pk for pk in rulebooks}}
    loading.load(tables, rows | {"rulebooks": Rulebook.objects.none()}, known)
    _check_stays_inside(tables, rows)
    loading.check_logos(rows["logos"].exclude(pk__in=logos))
    loading.check_games(rows["games"].all())
    loading.check_tournament(Tournament.objects.get(pk=tournament_id))


def _check_stays_inside(tables: Tables, rows: dict[str, QuerySet[Any]]) -> None:
    """No row may be a loose game, a night's game, or a line of the club's own history."""
    games: QuerySet[Game] = rows["games"]
    lines: QuerySet[Change] = rows["history"]
    if (
        any(rows[name].count() != len(tables[name]["rows"]) for name in rows if name in tables)
        or games.exclude(night="", origin="").exists()
        or lines.filter(Q(action__in=CLUB_SENTENCES) | Q(values__has_key=UNDO)).exists()
    ):
        raise refusal("other-event")
