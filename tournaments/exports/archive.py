"""A whole club as one JSON file, and back. docs/files.md describes the format."""

import datetime
import json
import sys
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Max, Model
from django.db.models.functions import Coalesce, Collate
from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict, Problem
from scoring.face.palette import palette_of
from scoring.face.pictures import small_copy
from scoring.models import Club, Membership, Role, User
from scoring.queries.sheet import rules_of
from scoring.services.accounts import adopt_clubs
from scoring.services.days import FIRST_DAY
from tournaments.engine.sanctions import Score, decide, read_sanctions
from tournaments.engine.stages import check_plans
from tournaments.importing.numbers import Numbers
from tournaments.install.bulk_sql import BATCH, insert_rows, one_moment, reset_sequences
from tournaments.models import MatchGame
from tournaments.presenters.event_templates import what_it_does
from tournaments.queries.event_templates import read_saved
from tournaments.queries.records.results import read_results
from tournaments.queries.snapshot import Snapshot

FORMAT, VERSION = "doblenueve-club", 2
MAX_BYTES = 200 * 1024 * 1024


@dataclass(frozen=True)
class Part:
    label: str
    # The lookup that leads to the club.
    club: str
    # Fields that belong to the install, and start anew in another.
    local: tuple[str, ...] = ()

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def numbered(self) -> bool:
        return self.model._meta.pk.get_internal_type() == "BigAutoField"

    @property
    def fields(self) -> list[Field]:
        return [field for field in self.model._meta.concrete_fields if field.name not in self.local]


PARTS = {
    "club": Part("scoring.Club", "pk", ("stamp", "records_stamp")),
    "logos": Part("scoring.Logo", "club"),
    "house_rules": Part("scoring.HouseRules", "club"),
    "players": Part("scoring.Player", "club"),
    "teams": Part("scoring.Team", "club"),
    "games": Part("scoring.Game", "club", ("link", "browser", "side_names")),
    "seats": Part("scoring.Seat", "game__club"),
    "hands": Part("scoring.Hand", "game__club"),
    "history": Part("scoring.Change", "club", ("user",)),
    "rulebooks": Part("tournaments.Rulebook", "club"),
    "templates": Part("tournaments.SavedTemplate", "club"),
    "leagues": Part("tournaments.League", "club"),
    "tournaments": Part("tournaments.Tournament", "club", ("stamp",)),
    "stages": Part("tournaments.Stage", "tournament__club"),
    "settlements": Part("tournaments.Settlement", "stage__tournament__club"),
    "entrants": Part("tournaments.Entrant", "tournament__club"),
    "members": Part("tournaments.Member", "tournament__club"),
    "signings": Part("tournaments.Signing", "entrant__tournament__club"),
    "penalties": Part("tournaments.Penalty", "stage__tournament__club"),
    "rounds": Part("tournaments.Round", "tournament__club"),
    "matches": Part("tournaments.Match", "tournament__club", ("link",)),
    "appearances": Part("tournaments.Appearance", "round__tournament__club"),
    "match_games": Part("tournaments.MatchGame", "match__tournament__club"),
    "reports": Part("tournaments.Report", "match__tournament__club", ("browser",)),
    "announcements": Part("tournaments.Announcement", "tournament__club"),
    "registrations": Part(
        "tournaments.Registration", "tournament__club", ("browser", "second_browser")
    ),
    "prizes": Part("tournaments.Prize", "tournament__club"),
    "sponsors": Part("tournaments.Sponsor", "tournament__club"),
    "seasons": Part("tournaments.Season", "club"),
    "circuits": Part("tournaments.Circuit", "club"),
    "circuit_events": Part("tournaments.CircuitEvent", "circuit__club"),
    "nights": Part("tournaments.Night", "club"),
    "attendance": Part("tournaments.Attendance", "night__club"),
    "imports": Part("tournaments.Import", "club", ("data",)),
}


def write_club(club: Club, file: IO[bytes]) -> None:
    """Numbered rows are numbered again from 1, so the file is the same whichever install makes
    it."""
    numbers: dict[Any, dict[int, int]] = {}
    file.write(f'{{"format": "{FORMAT}", "version": {VERSION}, "tables": {{'.encode())
    with one_moment():
        for index, (name, part) in enumerate(PARTS.items()):
            names = json.dumps([field.name for field in part.fields])
            file.write(f'{"," * bool(index)}\n"{name}": {{"fields": {names}, "rows": ['.encode())
            for at, row in enumerate(_rows(club, part, numbers)):
                text = json.dumps(row, ensure_ascii=False, sort_keys=True, default=_as_text)
                file.write(f"{',' * bool(at)}\n{text}".encode())
            file.write(b"]}")
    file.write(b"}}\n")


def _as_text(value: datetime.date | datetime.time | bytes) -> str:
    return b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()


def _rows(club: Club, part: Part, numbers: dict[Any, dict[int, int]]) -> Iterator[list[Any]]:
    rows = part.model.objects.filter(**{part.club: club.pk})
    # Each database has its own order for text.
    by_bytes = Collate("pk", "C" if connection.vendor == "postgresql" else "BINARY")
    rows = rows.order_by("pk" if part.numbered else by_bytes)
    if part.label == "tournaments.Import":
        rows = rows.exclude(state="preview")
    fields, own = part.fields, numbers.setdefault(part.model, {})
    columns = [
        Coalesce("user__username", "signed") if f.name == "signed" else f.attname for f in fields
    ]
    pointers = [
        (at, numbers[f.related_model]) for at, f in enumerate(fields) if _points_to_number(f)
    ]
    for number, values in enumerate(rows.values_list(*columns).iterator(BATCH), 1):
        row = list(values)
        if part.numbered:
            own[row[0]] = number
            row[0] = number
        for at, renumbered in pointers:
            row[at] = row[at] and renumbered[row[at]]
        yield row


def _points_to_number(field: Any) -> bool:
    return bool(field.is_relation) and field.target_field.get_internal_type() == "BigAutoField"


def is_archive(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def read_club(file: IO[bytes], *, owner: User | None) -> Club:
    """All or nothing. With no `owner` it goes to the owner of the install."""
    version, tables = _content(file)
    try:
        with transaction.atomic():
            club_id = tables["club"]["rows"][0][tables["club"]["fields"].index("id")]
            if existing := Club.objects.filter(pk=club_id).first():
                raise Conflict(_("This club is here already, as “%(name)s”.") % {"name": existing})
            _load(_with_days(tables) if version == 1 else tables)
            club = Club.objects.get(pk=club_id)
            if version == 1:
                _fill_in(club)
            _check(club)
            if owner:
                Membership.objects.create(club=club, user=owner, role=Role.OWNER)
            adopt_clubs()
    except (Problem, OperationalError):
        raise
    except Exception as error:
        # A damaged file makes the database or the engines raise nearly anything.
        raise _damaged() from error
    return club


def _with_days(tables: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has none, and no row can be saved without one. `_fill_in` puts them right."""
    for table in (tables[name] for name in ("games", "nights") if name in tables):
        if "day" not in table["fields"]:
            table["fields"].append("day")
            for row in table["rows"]:
                row.append(str(FIRST_DAY))
    return tables


def _fill_in(club: Club) -> None:
    """Does for this club what the migrations did for a database of 0.1.0, in their order."""
    graph = MigrationLoader(None).graph
    plan = (node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    for node in dict.fromkeys(plan):
        if fill_in := getattr(sys.modules[graph.nodes[node].__module__], "fill_in", None):
            fill_in(apps, connection.alias, club=club)


def _damaged() -> BadInput:
    return BadInput(
        _("This is not a club's export, or it is damaged. Nothing was imported."), "file"
    )


def _content(file: IO[bytes]) -> tuple[int, dict[str, Any]]:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(
            _("The file is too large: at most %(size)s MB.") % {"size": MAX_BYTES >> 20}, "file"
        )
    try:
        content = json.loads(data)
        if content["format"] == FORMAT and content["version"] > VERSION:
            raise BadInput(_("This file is from a newer Doble Nueve. Upgrade first."), "file")
        if content["format"] != FORMAT or not content["tables"].keys() <= PARTS.keys():
            raise _damaged()
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise _damaged() from error
    return content["version"], content["tables"]


def _load(tables: dict[str, Any]) -> None:
    """A row may point only to rows of the same file. A field that it lacks takes its default."""
    given = {
        part.model: tables.get(name, {"fields": ["id"], "rows": []}) for name, part in PARTS.items()
    }
    ids: dict[Any, dict[Any, Any]] = {}
    for part in PARTS.values():
        table = given[part.model]
        keys = [row[table["fields"].index("id")] for row in table["rows"]]
        last = part.model.objects.aggregate(last=Max("pk"))["last"] or 0 if part.numbered else 0
        ids[part.model] = {
            key: last + at if part.numbered else key for at, key in enumerate(keys, 1)
        }
    for part in PARTS.values():
        model, table = part.model, given[part.model]
        if not set(table["fields"]) <= {field.name for field in part.fields}:
            raise _damaged()
        fields = model._meta.concrete_fields
        records = (dict(zip(table["fields"], row, strict=True)) for row in table["rows"])
        insert_rows(
            model, fields, ([_value(field, record, ids) for field in fields] for record in records)
        )
    reset_sequences([part.model for part in PARTS.values()], connection)
    connection.check_constraints()


def _value(field: Any, record: dict[str, Any], ids: dict[type[Model], dict[Any, Any]]) -> Any:
    if field.name not in record:
        return field.get_default()
    if (value := record[field.name]) is None:
        return None
    if field.primary_key or field.is_relation:
        return ids[field.related_model or field.model][value]
    if field.name == "host" and value and field.model._meta.model_name == "game":
        return ids[PARTS["tournaments"].model][value]
    value = field.to_python(value)
    if isinstance(value, datetime.datetime) and not value.tzinfo:
        raise ValueError(value)
    if field.max_length and len(value) > field.max_length:
        raise ValueError(value)
    return value


def _check(club: Club) -> None:
    """What cannot be read now would break a page later."""
    club.day_of()
    palette_of(club.colour)
    for logo in club.logos.iterator(1):
        small_copy(bytes(logo.png))
    read_results(club.games.all())
    for game in club.games.filter(origin="").iterator(BATCH):
        rules_of(game)
    for saved in club.event_templates.all():
        template = read_saved(saved).template
        check_plans(template.settings.plans)
        what_it_does(template)
    for tournament in club.tournaments.all():
        tournament.discipline.check()
        snapshot = Snapshot(tournament)
        for stage in snapshot.stages:
            snapshot.table(stage)
        _check_fouls(snapshot)
        next(Numbers(tournament).fresh())


def _check_fouls(snapshot: Snapshot) -> None:
    for penalty in snapshot.penalties:
        if penalty.game_id:
            _board, _number = penalty.place
    links = MatchGame.objects.filter(match__tournament=snapshot.tournament, sanctions__isnull=False)
    for stored in links.values_list("sanctions", flat=True):
        decide(Score(1, 1, (0, 0), None, sanctions=read_sanctions(stored)), target=1)
