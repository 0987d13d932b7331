from typing import Any

from django.db import migrations

from scoring.names import fold

KEYS = {"Player": {"key": "name", "nickname_key": "nickname"}, "HouseRules": {"key": "name"}}


def fill_in(apps: Any, alias: str, club: Any = None) -> None:
    """0.1.0's keys took Ñ for N. An export of version 1 goes through this too."""
    for model, keys in KEYS.items():
        rows = apps.get_model("scoring", model).objects.using(alias)
        for row in list(
            (rows.filter(club=club) if club else rows).values("pk", *keys, *keys.values())
        ):
            folded = {key: fold(row[source]) for key, source in keys.items()}
            if any(row[key] != value for key, value in folded.items()):
                rows.filter(pk=row["pk"]).update(**folded)


def forwards(apps: Any, editor: Any) -> None:
    fill_in(apps, editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0003_people")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
