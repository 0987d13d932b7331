"""An event's announcement, fees, categories and prizes."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import User
from scoring.names import loose
from tournaments.engine.prizes import WHOLE
from tournaments.models import Announcement, Prize, Tournament
from tournaments.services.core.changing import changing
from tournaments.services.core.waiting_list import admit_waiting
from tournaments.services.event.categories import clean_categories, follow_categories, set_members


def announce(tournament: Tournament, user: User | None, agreed: str = "", **values: Any) -> None:
    """Saves `values`, fields of the announcement. A higher cap lets in those who wait."""
    if "categories" in values:
        values = {**values, "categories": clean_categories(values["categories"])}
    if values.get("takes_registrations") and tournament.kind == Tournament.Kind.SQUADS:
        raise BadInput(_("Squads are entered by the desk."), "takes_registrations")
    with changing(tournament, user) as action:
        announcement = Announcement.of(action.tournament)
        categories = announcement.categories
        if _update(announcement, values) or not announcement.pk:
            announcement.save()
            action.record("announced")
        follow_categories(action, categories, announcement.categories, agreed)
        ticked_early = action.tournament.entrants.filter(paid=0)
        if announcement.fee and (counted := ticked_early.update(paid=announcement.fee)):
            action.record("fees-counted", entrants=counted)
        admit_waiting(action)


def _update(announcement: Announcement, values: Mapping[str, Any]) -> bool:
    """Leaves it unsaved, and answers whether anything differs."""
    differs = any(getattr(announcement, name) != value for name, value in values.items())
    vars(announcement).update(values)
    return differs


def mark_paid(tournament: Tournament, user: User | None, *, entrant_id: str, paid: bool) -> None:
    """Notes the fee as it is now, so that a later change of fee leaves the sum true.

    With no fee yet it notes 0, which `announce` raises to the first that is set.
    """
    with changing(tournament, user, even_closed=True) as action:
        entrant = fetch(action.tournament.entrants.all(), pk=entrant_id)
        if paid != (entrant.paid is not None):
            entrant.paid = Announcement.of(tournament).fee if paid else None
            entrant.save(update_fields=["paid"])
            action.record("paid" if paid else "unpaid", name=entrant.name)


def tag_entrants(
    tournament: Tournament, user: User | None, *, tags: Mapping[str, Collection[str]]
) -> None:
    with changing(tournament, user, even_closed=True) as action:
        set_members(action, tags)


def set_prizes(
    tournament: Tournament,
    user: User | None,
    *,
    prizes: Sequence[Prize],
    pot: int | None,
    one_each: bool,
    tags: Mapping[str, Collection[str]] | None = None,
) -> None:
    """With `tags`, also who is in each category: all or nothing."""
    if len({(loose(prize.category), prize.place) for prize in prizes}) < len(prizes):
        raise BadInput(_("Two prizes are for the same place in the same category."))
    if sum(prize.share for prize in prizes) > WHOLE:
        raise BadInput(_("The shares add up to more than the whole pot."))
    with changing(tournament, user, even_closed=True) as action:
        announcement = Announcement.of(action.tournament)
        differs = _update(announcement, {"pot": pot, "one_prize_each": one_each})
        if differs or [p.offer for p in prizes] != [p.offer for p in tournament.prizes.all()]:
            announcement.save()
            tournament.prizes.all().delete()
            for prize in prizes:
                prize.pk, prize.tournament = None, tournament
            Prize.objects.bulk_create(prizes)
            action.record("prizes-set")
        set_members(action, tags or {})
