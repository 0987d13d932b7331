"""Noticing that the SQLite file was deleted or replaced under a running server.

A connection would go on writing to the old file, and every such write would be lost.
"""

import os
from typing import Any

from django.core.signals import request_started
from django.db import connections
from django.db.backends.signals import connection_created


def _identity(connection: Any) -> int | None:
    try:
        return os.stat(connection.settings_dict["NAME"]).st_ino
    except OSError:
        return None


def _remember(connection: Any, **kwargs: Any) -> None:
    connection.opened_file = _identity(connection)


def let_go_if_moved(**kwargs: Any) -> None:
    connection: Any = connections["default"]
    is_file = connection.vendor == "sqlite" and connection.connection
    if is_file and getattr(connection, "opened_file", None) != _identity(connection):
        connection.close()


def watch() -> None:
    if connections["default"].vendor == "sqlite":
        connection_created.connect(_remember)
        request_started.connect(let_go_if_moved)
