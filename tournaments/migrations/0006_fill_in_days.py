from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations

AT_ONCE = 500


def fill_in(apps: Any, database: str, club: Any = None) -> None:
    """Stores the days that 0.1.0 worked out, so that no table changes: a night's games keep the
    date on the wall, even past midnight. An export of version 1 goes through this too."""
    of_club = {"club": club} if club else {}
    games = apps.get_model("scoring", "Game").objects.using(database).filter(**of_club)
    by_day = defaultdict(list)
    for pk, at, zone in games.values_list("pk", "played_at", "club__time_zone").iterator():
        by_day[at.astimezone(ZoneInfo(zone or "UTC")).date()].append(pk)
    for day, ids in by_day.items():
        for start in range(0, len(ids), AT_ONCE):
            games.model.objects.using(database).filter(pk__in=ids[start : start + AT_ONCE]).update(
                day=day
            )
    nights = apps.get_model("tournaments", "Night").objects.using(database).filter(**of_club)
    for night in list(nights.select_related("club")):
        span = night.started_at, night.ends_at
        days = [at.astimezone(ZoneInfo(night.club.time_zone)).date() for at in span]
        nights.filter(pk=night.pk).update(day=days[0])
        loose = games.filter(club=night.club_id, host="", origin="")
        loose.filter(day__range=days, played_at__range=span).update(night=night.pk)


def forwards(apps: Any, editor: Any) -> None:
    fill_in(apps, editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0005_days"), ("tournaments", "0005_night_day")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
