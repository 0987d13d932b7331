from typing import Any

from django.contrib.auth.management.commands import changepassword

from tournaments.management.data import open_data


class Command(changepassword.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        open_data(must_exist=True)
        return super().handle(*args, **options)
