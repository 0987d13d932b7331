"""Saving the tables of an export, and checking that what they hold can be read."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import CASCADE, ForeignObjectRel, QuerySet

from scoring.errors import Problem
from scoring.face.palette import palette_of
from scoring.face.pictures import small_copy
from scoring.models import Club, Game, Logo
from scoring.queries.sheet import rules_of
from tournaments.engine.sanctions import Score, decide, read_sanctions
from tournaments.exports.parts import PARTS, Part, Selection
from tournaments.importing.numbers import Numbers
from tournaments.install.bulk_sql import BATCH, insert_rows, new_numbers
from tournaments.models import MatchGame, Tournament
from tournaments.queries.records.results import read_results
from tournaments.queries.snapshot import Snapshot

ID = re.compile(r"[-\w]{1,16}", re.ASCII)

Tables = dict[str, Any]
# For each model, the id here of each id in the file.
Ids = dict[Any, dict[Any, Any]]


@contextmanager
def all_or_nothing(damaged: Callable[[], Problem]) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except (Problem, OperationalError):
        raise
    except Exception as error:
        # A damaged file makes the database or the engines raise nearly anything.
        raise damaged() from error


def records(tables: Tables, name: str) -> Iterator[dict[str, Any]]:
    """A table's rows, each by the names of its fields."""
    table = tables.get(name, {"fields": [], "rows": []})
    if not set(table["fields"]) <= {field.name for field in PARTS[name].fields}:
        raise ValueError(name)
    return (dict(zip(table["fields"], row, strict=True)) for row in table["rows"])


def checked_id(given: str) -> str:
    """It will be part of an address."""
    if not ID.fullmatch(given):
        raise ValueError(given)
    return given


def load(tables: Tables, replacing: Selection, known: Mapping[Any, dict[str, str]]) -> None:
    """Puts the file's rows in the place of those selected, writing only what differs.

    A row may point only to rows of the same file, or to `known` ones. A field that it lacks takes
    its default.
    """
    loads = [_Load(tables, name, rows) for name, rows in replacing.items()]
    ids: Ids = {part.model: dict(known.get(part.model, {})) for part in PARTS.values()}
    for each in loads:
        ids[each.part.model] |= each.ids
    # A selection follows keys through other tables, so all are read before any is written.
    for each in loads:
        each.compare(ids)
    for each in loads:
        each.write(ids)
    for each in loads:
        each.release_the_gone()


class _Load:
    def __init__(self, tables: Tables, name: str, old: QuerySet[Any]) -> None:
        self.tables, self.name, self.old = tables, name, old
        self.part: Part = PARTS[name]
        self.same: set[Any] = set()
        self.gone: list[Any] = []
        # Of each row that changes, the values that belong to this install.
        self.changed: dict[Any, dict[str, Any]] = {}

    @cached_property
    def ids(self) -> dict[Any, Any]:
        """Numbered rows take, in order, the numbers of those that they replace."""
        given = [record["id"] for record in records(self.tables, self.name)]
        if len(set(given)) < len(given):
            raise ValueError(self.name)
        if not self.part.numbered:
            return {each: checked_id(each) for each in given}
        numbers = list(self.old.order_by("pk").values_list("pk", flat=True)[: len(given)])
        numbers += new_numbers(self.part.model, len(given) - len(numbers))
        return dict(zip(given, numbers, strict=True))

    def compare(self, ids: Ids) -> None:
        if not self.old.exists():
            return
        part, fields = self.part, self.part.fields
        new = {self.ids[record["id"]]: record for record in records(self.tables, self.name)}
        local = () if part.numbered else part.local
        for row in self.old.order_by().values_list(*part.columns, *local).iterator(BATCH):
            pk, had = row[0], list(row[: len(fields)])
            if pk not in new:
                self.gone.append(pk)
            elif had == [_value(field, new[pk], ids) for field in fields]:
                self.same.add(pk)
            else:
                self.changed[pk] = dict(zip(local, row[len(fields) :], strict=True))

    def write(self, ids: Ids) -> None:
        """Deleting and inserting spares an order in which no unique value is held twice."""
        model = self.part.model
        for batch in _batches([*self.gone, *self.changed]):
            model.objects.filter(pk__in=batch)._raw_delete("default")
        fields = model._meta.concrete_fields
        rows = (
            record | self.changed.get(pk, {})
            for record in records(self.tables, self.name)
            if (pk := self.ids[record["id"]]) not in self.same
        )
        insert_rows(model, fields, ([_value(field, row, ids) for field in fields] for row in rows))

    def release_the_gone(self) -> None:
        """Rows that no file holds, such as photos, may point to those that went."""
        for link in self.part.model._meta.get_fields(include_hidden=True):
            for batch in _batches(self.gone) if isinstance(link, ForeignObjectRel) else ():
                relation: Any = link
                name = relation.field.name
                pointing = relation.related_model.objects.filter(**{f"{name}__in": batch})
                if relation.on_delete is CASCADE:
                    pointing.delete()
                else:
                    pointing.update(**{name: None})


def _batches(ids: list[Any]) -> Iterator[list[Any]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def _value(field: Any, record: dict[str, Any], ids: Ids) -> Any:
    if field.name not in record:
        return field.get_default()
    if (value := record[field.name]) is None:
        return None
    if field.primary_key or field.is_relation:
        return ids[field.related_model or field.model][value]
    if field.name == "host" and value and field.model is Game:
        return ids[Tournament][value]
    value = field.to_python(value)
    if isinstance(value, datetime.datetime) and not value.tzinfo:
        raise ValueError(value)
    if field.max_length and len(value) > field.max_length:
        raise ValueError(value)
    return value


# What cannot be read now would break a page later.


def check_face(club: Club) -> None:
    club.day_of()
    palette_of(club.colour)


def check_logos(logos: QuerySet[Logo]) -> None:
    for logo in logos.iterator(1):
        small_copy(bytes(logo.png))


def check_games(games: QuerySet[Game]) -> None:
    read_results(games)
    for game in games.filter(origin="").iterator(BATCH):
        rules_of(game)


def check_tournament(tournament: Tournament) -> None:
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
