from typing import Any

from django.db import migrations


def fill_in(apps: Any, database: str, **of_club: Any) -> None:
    """Each entrant gets its place in the list, which 0.1.0 took for it in a round by hand."""
    entrants = apps.get_model("tournaments", "Entrant").objects.using(database)
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    for tournament in tournaments.filter(**of_club):
        listed = list(entrants.filter(tournament=tournament).order_by("seed", "pk"))
        for number, entrant in enumerate(listed, 1):
            entrant.number = number
        entrants.bulk_update(listed, ["number"], batch_size=500)


def forwards(apps: Any, editor: Any) -> None:
    fill_in(apps, editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_numbers_and_warning")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
