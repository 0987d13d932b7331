"""Moving every row from one database to another."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from tournaments.install.bulk_sql import BATCH, insert_rows

# Logins, tries at them and forms just sent: a backup holds none, and a restore keeps all.
PASSING = ("django_session", "scoring_attempt", "scoring_sentform")


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as one more of Django's databases, for this thread alone."""
    alias = f"backup_{secrets.token_hex(4)}"
    options = {"init_command": "PRAGMA journal_mode=DELETE"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    file = DatabaseWrapper(connections.configure_settings({"default": config})["default"], alias)
    connections[alias] = file
    try:
        yield file
    finally:
        file.close()
        del connections[alias]


def lasting_models(apps: Apps) -> list[Any]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.db_table not in PASSING]


def copy_rows(models: Sequence[Any], source: str, target: str) -> None:
    for model in models:
        fields = model._meta.concrete_fields
        rows = (
            model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
        )
        insert_rows(model, fields, rows.iterator(BATCH), target)
