"""Moving very many rows. `bulk_create` spends most of its time on model instances and on SQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

BATCH = 2000
# The kinds of field whose values both drivers take as they are.
PLAIN = ("CharField", "TextField", "BooleanField", "IntegerField", "AutoField")


def insert_rows(
    model: type[Model],
    fields: Sequence[Field],
    rows: Iterable[Sequence[Any]],
    using: str = "default",
) -> None:
    """Each row holds the Python values of `fields`."""
    connection = connections[using]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    converted = [
        (at, field)
        for at, field in enumerate(fields)
        if not (field.is_relation or field.get_internal_type().endswith(PLAIN))
    ]

    def prepared(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for at, field in converted:
            values[at] = field.get_db_prep_save(values[at], connection)
        return values

    pending = map(prepared, rows)
    with connection.cursor() as cursor:
        while batch := list(islice(pending, BATCH)):
            cursor.executemany(sql, batch)


def reset_sequences(models: Sequence[type[Model]], connection: BaseDatabaseWrapper) -> None:
    """After rows were saved with their own numbers."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads inside it see one moment, and hold up no writer."""
    connection = connections["default"]
    if connection.in_atomic_block:
        yield
        return
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    # Not `atomic`, which takes SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
