"""A club's seasons. They hold no results, so changing or deleting one loses nothing."""

from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import User
from scoring.names import clean_name
from scoring.services.writing import record, writing
from tournaments.models import Season


def save_season(*, season: Season, user: User | None, **values: Any) -> None:
    vars(season).update(values)
    season.name = clean_name(season.name)
    season.criteria = list(dict.fromkeys(season.criteria))
    if season.end < season.start:
        raise BadInput(_("The last day cannot come before the first."), "end")
    with writing(season.club):
        season.save()
        record(season.club, user, "season-saved", name=season.name)


def delete_season(*, season: Season, user: User | None) -> None:
    with writing(season.club):
        record(season.club, user, "season-deleted", name=season.name)
        season.delete()
