"""Moving very many rows. `bulk_create` spends most of its time on model instances and on SQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    _insert(connection, model, fields, _prepared(connection, fields, rows))


def insert_like(usual: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row holds the values of the fields with these attribute `names`, and takes the rest
    from `usual`. A numbered row gets its number from the database."""
    connection, meta = connections["default"], usual._meta
    fields = {field.attname: field for field in meta.concrete_fields if field != meta.auto_field}
    own = [fields.pop(name) for name in names]
    rest = list(fields.values())
    [same] = _prepared(connection, rest, [[getattr(usual, name) for name in fields]])
    whole = (row + same for row in _prepared(connection, own, rows))
    _insert(connection, type(usual), own + rest, whole)


def _prepared(
    connection: BaseDatabaseWrapper, fields: Sequence[Field], rows: Iterable[Sequence[Any]]
) -> Iterator[list[Any]]:
    converted = [
        (at, field)
        for at, field in enumerate(fields)
        if not (field.is_relation or field.get_internal_type().endswith(PLAIN))
    ]
    for row in rows:
        values = list(row)
        for at, field in converted:
            values[at] = field.get_db_prep_save(values[at], connection)
        yield values


def _insert(
    connection: BaseDatabaseWrapper,
    model: type[Model],
    fields: Sequence[Field],
    rows: Iterator[list[Any]],
) -> None:
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    target, blanks = f"{quote(model._meta.db_table)} ({columns})", ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            if connection.vendor == "postgresql":
                sql = f"COPY {target} FROM STDIN"
                with connection.wrap_database_errors, cursor.copy(sql) as copy:
                    for row in batch:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", batch)


def update_each(model: type[Model], name: str, values: Mapping[Any, Any]) -> None:
    """Gives a plain field its value in each row, by the row's id."""
    connection, meta = connections["default"], model._meta
    table, column, key = map(connection.ops.quote_name, (meta.db_table, name, str(meta.pk.column)))
    with connection.cursor() as cursor:
        rows = [(value, pk) for pk, value in values.items()]
        cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE {key} = %s", rows)


def new_numbers(model: type[Model], count: int) -> list[int]:
    """Ids for rows that this transaction will insert. No other writer is given them."""
    connection, table = connections["default"], model._meta.db_table
    if count <= 0:
        return []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            return sorted(number for (number,) in cursor.execute(sql, [table, count]))
        # SQLite has one writer, and notes the highest id that each table has ever held.
        cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        first = (cursor.fetchone()[0] or 0) + 1
        return list(range(first, first + count))


def reset_sequences(models: Sequence[type[Model]], connection: BaseDatabaseWrapper) -> None:
    """After rows were saved with their own numbers."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads inside it see one moment, and hold up no writer."""
    connection = connections["default"]
    if connection.in_atomic_block or vars(connection).get("in_one_moment"):
        yield
        return
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    # Not `atomic`, which takes SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        vars(connection)["in_one_moment"] = True
        try:
            yield
        finally:
            vars(connection)["in_one_moment"] = False
            cursor.execute("ROLLBACK")
