"""The one query behind a hall's polls of the standings.

It goes straight to the driver. Django's cursor, and its check of a PostgreSQL connection before
each request, would cost a third of the rate.
"""

from typing import Any

from django.db import connections

STAMP = (
    "SELECT t.stamp FROM tournaments_tournament t JOIN scoring_club c ON c.id = t.club_id "
    "WHERE t.id = $1 AND c.is_public"
)


def public_stamp(tournament_id: str) -> str | None:
    """None unless anyone may look; and on any failure, which the usual way then mends or
    reports."""
    connection: Any = connections["default"]
    if (driver := connection.connection) is None:
        return None
    try:
        if connection.vendor == "postgresql":
            result = driver.pgconn.exec_params(STAMP.encode(), [tournament_id.encode()])
            return result.get_value(0, 0).decode() if result.ntuples else None
        rows = driver.execute(STAMP, {"1": tournament_id}).fetchall()
    except connection.Database.Error:
        return None
    return rows[0][0] if rows else None
