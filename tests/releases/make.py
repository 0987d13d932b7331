"""python -m tests.releases.make

Stores what the present version writes and promises, which every later one must open and keep.
"""

import gzip
import io
import json
import os
from pathlib import Path

import django


def main():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection

    from tests.factories import UserFactory
    from tests.lifelike import whole_club
    from tests.releases import promises
    from tests.releases.events import answers_about, eventful_club
    from tournaments.exports.archive import write_club
    from tournaments.management.data import open_data
    from tournaments.project.program import VERSION

    folder = Path(__file__).parent / VERSION
    folder.mkdir()

    def store(name, content):
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    def exported(club):
        write_club(club, export := io.BytesIO())
        return export.getvalue()

    settings.ALLOWED_HOSTS = ["testserver"]
    open_data()
    store("club.json", exported(whole_club(UserFactory())))
    call_command("backup", str(backup := settings.DATA_DIR / "backup"))
    store("backup.sqlite3", backup.read_bytes())

    club = eventful_club(owner := UserFactory())
    store("events.json", exported(club))
    store("answers.json", json.dumps(answers_about(club, owner)).encode())
    connection.close()
    store("database.sqlite3", Path(connection.settings_dict["NAME"]).read_bytes())
    (folder / "promises.txt").write_text("\n".join(sorted(promises.made())) + "\n", "utf-8")


if __name__ == "__main__":
    main()
