"""The site as `serve` runs it: the front, with Django behind it."""

import django

from tournaments.project import database_file, program

program.prepare()
django.setup()
database_file.watch()

from tournaments.project.front.app import Front  # noqa: E402 - it imports models

application = Front()
