"""A whole club as one JSON file, and back. docs/files.md describes the format."""

import json
import sys
from typing import IO, Any

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict
from scoring.models import Club, Membership, Role, User
from scoring.services.accounts import adopt_clubs
from scoring.services.days import FIRST_DAY
from tournaments.engine.stages import check_plans
from tournaments.exports import loading
from tournaments.exports.parts import FORMAT, PARTS, VERSION, write_tables
from tournaments.models import Import
from tournaments.presenters.event_templates import what_it_does
from tournaments.queries.event_templates import read_saved

MAX_BYTES = 200 * 1024 * 1024


def write_club(club: Club, file: IO[bytes]) -> None:
    selection = {name: part.rows_of(club) for name, part in PARTS.items()}
    selection["imports"] = selection["imports"].exclude(state=Import.State.PREVIEW)
    write_tables(selection, file)


def is_archive(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def read_club(file: IO[bytes], *, owner: User | None) -> Club:
    """All or nothing. With no `owner` it goes to the owner of the install."""
    version, tables = _content(file)
    with loading.all_or_nothing(_damaged):
        club_id = next(loading.records(tables, "club"))["id"]
        if existing := Club.objects.filter(pk=club_id).first():
            raise Conflict(_("This club is here already, as “%(name)s”.") % {"name": existing})
        nothing = {name: part.model.objects.none() for name, part in PARTS.items()}
        loading.load(_with_days(tables) if version == 1 else tables, nothing, {})
        connection.check_constraints()
        club = Club.objects.get(pk=club_id)
        if version == 1:
            _fill_in(club)
        _check(club)
        if owner:
            Membership.objects.create(club=club, user=owner, role=Role.OWNER)
        adopt_clubs()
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
        if "handover" in content:
            message = _("This file holds one event, not a club. Open it on the front page.")
            raise BadInput(message, "file")
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise _damaged() from error
    return content["version"], content["tables"]


def _check(club: Club) -> None:
    loading.check_face(club)
    loading.check_logos(club.logos.all())
    loading.check_games(club.games.all())
    for saved in club.event_templates.all():
        template = read_saved(saved).template
        check_plans(template.settings.plans)
        what_it_does(template)
    for tournament in club.tournaments.all():
        loading.check_tournament(tournament)
