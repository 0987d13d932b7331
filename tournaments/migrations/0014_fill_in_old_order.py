from typing import Any

from django.db import migrations


def fill_in(apps: Any, database: str, **of_club: Any) -> None:
    """A league that has begun goes on in the order in which it was drawn."""
    stages = apps.get_model("tournaments", "Stage").objects.using(database)
    ours = {f"tournament__{name}": value for name, value in of_club.items()}
    stages.filter(groups__isnull=False, options__league=True, **ours).update(keeps_old_order=True)


def forwards(apps: Any, editor: Any) -> None:
    fill_in(apps, editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_leagues_and_circuits")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
