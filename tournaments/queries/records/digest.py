"""Telling whether some games have changed, without reading them one by one."""

import hashlib
from typing import Any

from django.db.models import Aggregate, QuerySet, TextField

from scoring.models import Game
from tournaments.queries.records.results import played_games


class _Joined(Aggregate):
    """Some columns of all the rows as one text. Another order would only cost a second reading."""

    output_field = TextField()
    template = "GROUP_CONCAT(%(expressions)s)"
    arg_joiner = " || ' ' || "

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        ordered = "MD5(STRING_AGG(%(expressions)s, ',' ORDER BY %(order)s))"
        order, _params = compiler.compile(self.source_expressions[0])
        return self.as_sql(compiler, connection, template=ordered, order=f'{order} COLLATE "C"')


def digest_of(games: QuerySet[Game]) -> str:
    """Changes when one of those played comes, goes, is corrected or is given another date.

    It says nothing of who sat in them. A revision alone could repeat after a restore.
    """
    versions = _Joined("pk", "revision", "updated_at", "day", "played_at")
    text = played_games(games).aggregate(text=versions)["text"] or ""
    return hashlib.sha256(text.encode()).hexdigest()
