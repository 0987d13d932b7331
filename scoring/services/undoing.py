"""What a change needs in order to be undone. `undoable.py` lists the kinds, and undoes one.

The change keeps it in `values[UNDO]`. That must hold no row's number, since an export numbers rows
anew; and a person's name only under "name" or "nickname", where anonymizing looks for it.
"""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _

from scoring.access import Row
from scoring.errors import Conflict
from scoring.models import Change, Club, Player, Role, User

UNDO = "undo"


class Undone(NamedTuple):
    message: str
    # The page on which to see it.
    url: str


class Undoing(ABC):
    """The way back from one change."""

    # The role that the change itself needs.
    needs: ClassVar[Role]

    def __init__(self, club: Club, change: Change) -> None:
        self.club, self.change = club, change
        self.values, self.saved = change.values, change.values[UNDO]

    def check(self) -> None:  # noqa: B027 - nothing can stand in the way of some
        """Raises a Conflict if things have moved on. It writes nothing."""

    @abstractmethod
    def carry_out(self, user: User | None) -> Undone:
        """Called under the lock, after `check`. It writes its own line of history."""

    def revived(self, model: type[Row], fields: dict[str, Any], **more: Any) -> Row:
        """The row that `fields_of` was given, unsaved and with its old id."""
        values = {
            field.attname: field.to_python(fields[field.attname])
            for field in model._meta.concrete_fields
            if field.attname in fields
        }
        return model(**values | more, club=self.club)

    def players(self, ids: Sequence[str]) -> list[Player]:
        found = self.club.players.in_bulk(ids)
        if len(found) < len(ids):
            raise Conflict(_("One of its players has since been deleted or merged."))
        return [found[pk] for pk in ids]


def fields_of(row: Model, *without: str) -> dict[str, Any]:
    """As JSON can hold them."""
    names = {field.attname for field in row._meta.concrete_fields} - {"club_id", *without}
    values = {name: getattr(row, name) for name in sorted(names)}
    return {
        name: value.isoformat() if isinstance(value, datetime.date) else value
        for name, value in values.items()
    }


def name_taken(name: str) -> Conflict:
    message = _("The name “%(name)s” is in use again. Change it there first.")
    return Conflict(message % {"name": name})


def give_up_undoing(change: Change) -> None:
    change.values.pop(UNDO, None)
    change.save(update_fields=["values", "undone"])
