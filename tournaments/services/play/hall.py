"""What the organizer's page about phones remembers."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from scoring.models import User
from tournaments.models import Hall, Tournament
from tournaments.services.play.table_links import choose_scoring

# A hall arriving all at once must not write once for each phone.
SEEN_EVERY = timedelta(seconds=5)
MAX_PRINTED = 10


@transaction.atomic
def arrange(
    *,
    tournament: Tournament,
    user: User,
    scoring: str,
    wifi_name: str,
    wifi_password: str,
    base: str = "",
) -> None:
    choose_scoring(tournament=tournament, user=user, scoring=scoring)
    values = {"base": base, "wifi_name": wifi_name, "wifi_password": wifi_password}
    Hall.objects.update_or_create(tournament=tournament, defaults=values)


def note_printed(*, tournament: Tournament, base: str) -> None:
    if base in Hall.of(tournament).printed:
        return
    with transaction.atomic():
        hall, _ = Hall.objects.select_for_update().get_or_create(tournament=tournament)
        hall.printed = list(dict.fromkeys([*hall.printed, base]))[-MAX_PRINTED:]
        hall.save(update_fields=["printed"])


def forget_printed(*, tournament: Tournament, bases: Collection[str]) -> None:
    kept = [base for base in Hall.of(tournament).printed if base not in bases]
    Hall.objects.filter(tournament=tournament).update(printed=kept)


def note_phone(*, tournament: Tournament, base: str) -> None:
    hall, now = Hall.of(tournament), timezone.now()
    lately = hall.phone_seen_at and now - hall.phone_seen_at <= SEEN_EVERY
    if not lately or hall.phone_seen_on != base:
        seen = {"phone_seen_at": now, "phone_seen_on": base}
        Hall.objects.update_or_create(tournament=tournament, defaults=seen)
