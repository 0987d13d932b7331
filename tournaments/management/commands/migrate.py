from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.install.backups import automatic
from tournaments.project.environment import create_folder


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        # SQLite creates its file, but not the folder; and the checks open it before `handle`.
        create_folder(settings.DATA_DIR)
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        is_new = not executor.loader.applied_migrations
        looking = options["plan"] or options["check_unapplied"]
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending and settings.AUTOMATIC_BACKUPS and not (is_new or looking):
            automatic.keep("upgrade")
        super().handle(*args, **options)
