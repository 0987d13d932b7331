"""python -m tests.releases.make

Stores a backup and a club export of the present version, which every later one must open.
"""

import gzip
import io
import os
from pathlib import Path

import django


def main():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings

    from tests.factories import UserFactory
    from tests.lifelike import lifelike_club
    from tournaments.backups.saving import save_backup
    from tournaments.exports.archive import write_club
    from tournaments.management.data import open_data
    from tournaments.project.program import VERSION

    folder = Path(__file__).parent / VERSION
    folder.mkdir()
    settings.ALLOWED_HOSTS = ["testserver"]
    open_data()
    write_club(lifelike_club(UserFactory()), export := io.BytesIO())
    save_backup(backup := settings.DATA_DIR / "backup")
    (folder / "club.json.gz").write_bytes(gzip.compress(export.getvalue()))
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes()))


if __name__ == "__main__":
    main()
