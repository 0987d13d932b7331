"""Deleting a whole club."""

from typing import Any

from django.db.models import CASCADE, ForeignObjectRel
from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club
from scoring.names import loose
from scoring.services.writing import writing
from tournaments.queries.handovers import check_none_on_loan


def delete_club(*, club: Club, name: str) -> None:
    """`name` is the club's, typed to show that this is meant."""
    with writing(club):
        club.refresh_from_db(fields=["name"])
        if loose(name) != loose(club.name):
            message = _("That is not the name of this club, “%(name)s”. Nothing was deleted.")
            raise BadInput(message % {"name": club}, "name")
        check_none_on_loan(club.tournaments.all())
        _delete_with_dependents(Club.objects.filter(pk=club.pk))


def _delete_with_dependents(rows: Any) -> None:
    """A statement for each table: `delete` would first read every game, seat and change.

    The other keys, such as a seat's to its player, stay inside the club and are checked at commit.
    """
    for link in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.on_delete is CASCADE:
            dependents: Any = link.related_model
            _delete_with_dependents(dependents.objects.filter(**{f"{link.field.name}__in": rows}))
    rows._raw_delete(rows.db)
