"""The one query behind a hall's polls of the standings.

It goes straight to the driver. Django's cursor, and its check of a PostgreSQL connection before
each request, would cost a third of the rate.
"""

from typing import Any
from weakref import WeakSet

from django.db import connections

STAMP = (
    "SELECT t.stamp FROM tournaments_tournament t JOIN scoring_club c ON c.id = t.club_id "
    "WHERE t.id = $1 AND c.is_public"
)

NAME = b"public_stamp"
_prepared: WeakSet[Any] = WeakSet()


def _from_postgresql(driver: Any, tournament_id: str) -> str | None:
    """Planning the query takes longer than running it."""
    if driver not in _prepared:
        driver.pgconn.prepare(NAME, STAMP.encode())
        _prepared.add(driver)
    result = driver.pgconn.exec_prepared(NAME, [tournament_id.encode()])
    return result.get_value(0, 0).decode() if result.ntuples else None


def public_stamp(tournament_id: str) -> str | None:
    """None unless anyone may look; and on any failure, which the usual way then mends or
    reports."""
    connection: Any = connections["default"]
    if (driver := connection.connection) is None:
        return None
    try:
        if connection.vendor == "postgresql":
            return _from_postgresql(driver, tournament_id)
        rows = driver.execute(STAMP, {"1": tournament_id}).fetchall()
    except connection.Database.Error:
        return None
    return rows[0][0] if rows else None
