"""A club's seasons. They hold no results, so changing or deleting one loses nothing."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import Change, Role, User
from scoring.names import clean_name
from scoring.services.undoing import Undoing, Undone, fields_of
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


def delete_season(*, season: Season, user: User | None) -> Change:
    with writing(club := season.club):
        season = fetch(club.seasons.all(), pk=season.pk)
        saved = {"row": fields_of(season)}
        season.delete()
        return record(club, user, "season-deleted", name=season.name, undo=saved)


class RestoringSeason(Undoing):
    needs = Role.ORGANIZER

    def carry_out(self, user: User | None) -> Undone:
        (season := self.revived(Season, self.saved["row"])).save(force_insert=True)
        record(self.club, user, "season-restored", name=season.name)
        message = _("“%(name)s” is back.") % {"name": season}
        return Undone(message, reverse("club-manage", args=[self.club.pk]))
