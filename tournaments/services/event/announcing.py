"""An event's announcement, fees, categories and prizes; and the same again next year."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import User
from scoring.names import MAX_NAME, fold, tidy
from tournaments.engine.prizes import WHOLE
from tournaments.models import Announcement, Entrant, Hall, Prize, Tournament
from tournaments.services.core.changing import changing
from tournaments.services.core.waiting_list import admit_waiting
from tournaments.services.event.settings import create_tournament, settings_of

MAX_CATEGORIES = 20


def announce(tournament: Tournament, user: User | None, **values: Any) -> None:
    """Saves `values`, fields of the announcement. A higher cap lets in those who wait."""
    if "categories" in values:
        values = {**values, "categories": _clean_categories(values["categories"])}
    if values.get("takes_registrations") and tournament.kind == Tournament.Kind.SQUADS:
        raise BadInput(_("Squads are entered by the desk."), "takes_registrations")
    with changing(tournament, user) as action:
        Announcement.objects.update_or_create(tournament=tournament, defaults=dict(values))
        action.record("announced")
        admit_waiting(action)


def _clean_categories(typed: Sequence[str]) -> list[str]:
    names = list({fold(name): tidy(name) for name in typed if fold(name)}.values())
    if len(names) > MAX_CATEGORIES or any(len(name) > MAX_NAME for name in names):
        message = _("At most %(most)d, with short names.")
        raise BadInput(message % {"most": MAX_CATEGORIES}, "categories")
    return names


def mark_paid(tournament: Tournament, user: User | None, *, entrant_id: str, paid: bool) -> None:
    """Notes the fee as it is now, so that a later change of fee leaves the sum true."""
    with changing(tournament, user, even_closed=True) as action:
        entrant = fetch(action.tournament.entrants.all(), pk=entrant_id)
        if paid != (entrant.paid is not None):
            entrant.paid = Announcement.of(tournament).fee if paid else None
            entrant.save(update_fields=["paid"])
            action.record("paid" if paid else "unpaid", name=entrant.name)


def tag_entrants(
    tournament: Tournament, user: User | None, *, tags: Mapping[str, Collection[str]]
) -> None:
    """Sets the categories of each entrant, by its id."""
    with changing(tournament, user, even_closed=True) as action:
        categories = Announcement.of(tournament).categories
        entrants = [entrant for entrant in action.tournament.entrants.all() if entrant.pk in tags]
        for entrant in entrants:
            entrant.tags = [tag for tag in categories if tag in tags[entrant.pk]]
        Entrant.objects.bulk_update(entrants, ["tags"], batch_size=500)
        action.record("categories-set")


def set_prizes(
    tournament: Tournament,
    user: User | None,
    *,
    prizes: Sequence[Prize],
    pot: int | None,
    one_each: bool,
) -> None:
    if len({(fold(prize.category), prize.place) for prize in prizes}) < len(prizes):
        raise BadInput(_("Two prizes are for the same place in the same category."))
    if sum(prize.share for prize in prizes) > WHOLE:
        raise BadInput(_("The shares add up to more than the whole pot."))
    with changing(tournament, user, even_closed=True) as action:
        values = {"pot": pot, "one_prize_each": one_each}
        Announcement.objects.update_or_create(tournament=tournament, defaults=values)
        tournament.prizes.all().delete()
        for prize in prizes:
            prize.pk, prize.tournament = None, tournament
        Prize.objects.bulk_create(prizes)
        action.record("prizes-set")


@transaction.atomic
def copy_event(
    tournament: Tournament, user: User | None, *, name: str, date: datetime.date
) -> Tournament:
    """Copies settings, announcement and prizes, with nobody entered and registration closed."""
    settings = replace(settings_of(tournament), name=name, date=date)
    copy = create_tournament(club=tournament.club, user=user, settings=settings)
    for field in ("round_minutes", "one_more_hand", "scoring"):
        setattr(copy, field, getattr(tournament, field))
    copy.save()
    for rows, fresh in (
        (Announcement.objects, {"takes_registrations": False, "closes_on": None}),
        (Hall.objects, {"printed": [], "phone_seen_at": None, "phone_seen_on": ""}),
        (Prize.objects, {}),
    ):
        for values in rows.filter(tournament=tournament).values():
            rows.create(**{**values, **fresh, "id": None, "tournament_id": copy.pk})
    return copy
