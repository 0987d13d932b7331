"""The tables of an export, and writing them. docs/files.md describes the format."""

import datetime
import json
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

from django.apps import apps
from django.db import connection
from django.db.models import Field, QuerySet
from django.db.models.functions import Coalesce, Collate

from scoring.models import Club
from tournaments.install.bulk_sql import BATCH, one_moment

FORMAT, VERSION = "doblenueve-club", 2

# Some rows of each of some `PARTS`, by its name.
Selection = Mapping[str, QuerySet[Any]]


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

    @property
    def columns(self) -> list[Any]:
        """What to select for `fields`. An account is known elsewhere by its name alone."""
        signed = Coalesce("user__username", "signed")
        return [signed if field.name == "signed" else field.attname for field in self.fields]

    def rows_of(self, club: Club) -> QuerySet[Any]:
        return self.model.objects.filter(**{self.club: club.pk})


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
    "tournaments": Part("tournaments.Tournament", "club", ("stamp", "run_on", "heard_at")),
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


def write_tables(selection: Selection, file: IO[bytes], **more: Any) -> None:
    """A row to a line. Numbered rows are numbered again from 1, so the file is the same whichever
    install makes it. `more` goes before the tables."""
    numbers: dict[Any, dict[int, int]] = {}
    head = json.dumps({"format": FORMAT, "version": VERSION, **more})
    file.write(f'{head[:-1]}, "tables": {{'.encode())
    with one_moment():
        for index, name in enumerate(name for name in PARTS if name in selection):
            names = json.dumps([field.name for field in PARTS[name].fields])
            file.write(f'{"," * bool(index)}\n"{name}": {{"fields": {names}, "rows": ['.encode())
            for at, row in enumerate(_rows(selection[name], PARTS[name], numbers)):
                file.write(f"{',' * bool(at)}\n{_encoder.encode(row)}".encode())
            file.write(b"]}")
    file.write(b"}}\n")


def _as_text(value: datetime.date | datetime.time | bytes) -> str:
    return b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()


_encoder = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=_as_text)


def _rows(
    rows: QuerySet[Any], part: Part, numbers: dict[Any, dict[int, int]]
) -> Iterator[list[Any]]:
    # Each database has its own order for text.
    by_bytes = Collate("pk", "C" if connection.vendor == "postgresql" else "BINARY")
    numbered, own = part.numbered, numbers.setdefault(part.model, {})
    rows = rows.order_by("pk" if numbered else by_bytes)
    pointers = [
        (at, numbers[f.related_model]) for at, f in enumerate(part.fields) if _points_to_number(f)
    ]
    for number, values in enumerate(rows.values_list(*part.columns).iterator(BATCH), 1):
        row = list(values)
        if numbered:
            own[row[0]] = number
            row[0] = number
        for at, renumbered in pointers:
            row[at] = row[at] and renumbered[row[at]]
        yield row


def _points_to_number(field: Any) -> bool:
    return bool(field.is_relation) and field.target_field.get_internal_type() == "BigAutoField"
