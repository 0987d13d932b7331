"""Phones in the hall: how they get in, whether tables keep their own score, and by which links."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import User
from scoring.models.ids import new_link
from tournaments.models import Hall, Match, Tournament
from tournaments.models.tournament import MAX_PRINTED
from tournaments.services.core.changing import changing

# A hall arriving all at once must not write once for each phone.
SEEN_EVERY = timedelta(seconds=5)


@transaction.atomic
def arrange(
    tournament: Tournament,
    user: User,
    *,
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


def choose_scoring(tournament: Tournament, user: User | None, *, scoring: str) -> None:
    if scoring not in Tournament.Scoring.values:
        raise BadInput(_("Choose desk, accept or confirm."), "scoring")
    with changing(tournament, user) as action:
        if action.tournament.scoring != scoring:
            action.tournament.scoring = scoring
            action.tournament.save(update_fields=["scoring"])
            action.record("scoring-chosen", scoring=scoring)


def revoke_links(tournament: Tournament, user: User | None, *, match_id: str | None = None) -> None:
    """Of one match, or of all that are unfinished. Sheets printed afterwards carry new ones."""
    with changing(tournament, user) as action:
        matches = action.tournament.matches.select_related("round")
        if match_id is None:
            if revoked := list(matches.filter(finished=False)):
                action.record("links-revoked")
        else:
            revoked = [match := fetch(matches, pk=match_id)]
            action.record("link-revoked", round=match.round.number, table=match.table or "–")
        for match in revoked:
            match.link = new_link()
        Match.objects.bulk_update(revoked, ["link"], batch_size=500)
