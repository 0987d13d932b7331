"""The one way to write: in a transaction, under the club's lock, with a line of history."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from scoring.access import not_found
from scoring.models import Change, Club, Game, User
from scoring.models.ids import new_stamp
from scoring.names import clean_text


@contextmanager
def writing(club: Club, *, records: bool = True) -> Iterator[None]:
    """Renewing the stamp is also what takes the lock, alike on SQLite and PostgreSQL.

    One lock for the whole club leaves no order of locks to get wrong. Anything read before
    entering may be stale: read it again inside. With `records` off, the caller says whether
    the club's records have changed.
    """
    with transaction.atomic():
        club.stamp = new_stamp()
        stamps = {"stamp": club.stamp}
        if records:
            club.records_stamp = stamps["records_stamp"] = club.stamp
        if not Club.objects.filter(pk=club.pk).update(**stamps):
            raise not_found()
        yield


def renew_records(club: Club) -> None:
    club.records_stamp = new_stamp()
    club.save(update_fields=["records_stamp"])


def record(
    club: Club,
    user: User | None,
    action: str,
    *,
    host: str = "",
    reason: str = "",
    game: Game | None = None,
    key: str = "",
    **values: Any,
) -> Change:
    reason = clean_text(reason, "reason")
    return Change.objects.create(
        club=club,
        user=user,
        action=action,
        host=host,
        reason=reason,
        game=game,
        key=key,
        values=values,
    )
