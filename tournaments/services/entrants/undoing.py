"""Putting back a registration, an entrant or a seeding, from its line of the history.

A line holds no contact, and its players by id alone, so nothing erased can come back from it.
"""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Change, User
from scoring.names import fold, joined_names
from tournaments.importing.numbers import Numbers
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Announcement, Entrant, Registration, Tournament
from tournaments.queries.history import changes_of
from tournaments.queries.registrations import full, own_cancellation, places_held
from tournaments.services.core.action import Action, check_open
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import enter
from tournaments.services.core.waiting_list import admit_waiting, bring_players, take_off_queue
from tournaments.services.entrants.entries import KEPT_AS_IT_WAS, reseed
from tournaments.services.entrants.registrations import check_new

Status = Registration.Status
# The value without which each kind of line cannot be undone. Those of 0.1.0 lack it.
NEEDS = {
    **dict.fromkeys(("entrant-removed", "registration-declined", "registration-cancelled"), "had"),
    **dict.fromkeys(("seeded", "seeded-by-lot"), "order"),
}


@dataclass(frozen=True)
class Return:
    """Who would come back, and to what."""

    registration: Registration | None
    # What `strike_off` kept, if they were an entrant.
    kept: dict[str, Any]
    entry: NewEntrant
    has_place: bool
    # The cap that they would pass, where they cannot wait for a place instead.
    past_cap: int | None = None


def can_undo(change: Change) -> bool:
    """At a glance. `plan_undo` has the last word."""
    return not change.undone and NEEDS.get(change.action) in change.values


def plan_undo(tournament: Tournament, change: Change) -> Return | None:
    """Refuses what can no longer be undone. None for a seeding."""
    check_open(tournament)
    if change.undone:
        raise Conflict(_("This was undone already."))
    if not can_undo(change):
        raise Conflict(_("This cannot be undone."))
    begun = tournament.rounds.exists()
    if "order" in change.values:
        if begun:
            raise Conflict(_("The seeding cannot change once a round is drawn. Take it back."))
        return None
    kept = change.values["had"].get("entrant", {})
    registration = tournament.registrations.filter(pk=change.values["registration"]).first()
    entry = _entry(tournament, change.values["name"], kept, registration)
    cap = Announcement.of(tournament).cap
    # One who was past the cap still has the place if nobody has come in since.
    room = cap is None or places_held(tournament) < max(cap, kept.get("places_held", 0))
    has_place = bool(kept) and not begun and (room or kept["status"] != Entrant.Status.PLAYING)
    # The waiting list holds only registrations, and no fee.
    if has_place or (registration and kept.get("paid") is None):
        return Return(registration, kept, entry, has_place)
    if begun:
        raise Conflict(_("Play has begun. Add them under Entrants, as a late entry."))
    return Return(registration, kept, entry, has_place=True, past_cap=cap)


def _entry(
    tournament: Tournament, name: str, kept: dict[str, Any], registration: Registration | None
) -> NewEntrant:
    """By the names that their players have now. Refuses if one has been entered again."""
    ids = kept.get("players", [])
    known = dict(tournament.club.players.filter(pk__in=ids).values_list("pk", "name"))
    again = Conflict(_("One of these names was registered or entered again, so it cannot go back."))
    if registration:
        for field, pk in zip(("first", "second"), ids, strict=False):
            setattr(registration, field, known.get(pk, getattr(registration, field)))
        try:
            check_new(registration)
        except (BadInput, Conflict):
            raise again from None
        return NewEntrant(registration.name, registration.players, registration.club)
    if len(known) < len(ids):
        raise Conflict(_("One of its players is no longer on the club's list. Enter them anew."))
    players = tuple(known[pk] for pk in ids)
    entry = NewEntrant(name if kept["own_name"] else "", players, kept["club"])
    names = map(fold, tournament.entrants.values_list("name", flat=True))
    if fold(entry.name or joined_names(players)) in names:
        raise again
    if tournament.members.filter(player__in=ids).exists():
        raise again
    return entry


def undo(
    tournament: Tournament, user: User | None, *, change_id: int, past_cap: bool = False
) -> Registration | None:
    """Nobody who was given the place meanwhile loses it. Answers the registration, if any."""
    with changing(tournament, user) as action:
        change = fetch(changes_of(tournament), pk=change_id)
        return _undo(action, change, past_cap=past_cap)


def undo_own_cancellation(registration: Registration) -> None:
    with changing(registration.tournament, None) as action:
        _undo(action, check_own_undo(registration))


def check_own_undo(registration: Registration) -> Change:
    """The line that its link would undo."""
    if not (change := own_cancellation(registration)):
        if registration.status == Status.CANCELLED:
            raise Conflict(_("Only the organizer can bring this registration back."))
        raise Conflict(_("This was undone already."))
    if registration.tournament.rounds.exists():
        raise Conflict(_("Play has begun, so changes are made at the desk."))
    plan_undo(registration.tournament, change)
    return change


def _undo(action: Action, change: Change, *, past_cap: bool = False) -> Registration | None:
    plan = plan_undo(action.tournament, change)
    Change.objects.filter(pk=change.pk).update(undone=True)
    if plan is None:
        places = {pk: place for place, pk in enumerate(change.values["order"])}
        order = sorted(action.snapshot.entrants, key=lambda pk: places.get(pk, len(places)))
        if reseed(action, order):
            action.record("seeding-restored")
        return None
    if plan.past_cap and not past_cap:
        raise full(plan.past_cap)
    if plan.has_place:
        _enter_again(action, plan)
    elif registration := plan.registration:
        registration.status = Status.WAITING if plan.kept else change.values["had"]["status"]
        registration.save()
        what = "registration-requeued" if plan.kept else "registration-restored"
        action.record(what, name=str(registration), registration=registration.pk)
        admit_waiting(action)
    return plan.registration


def _enter_again(action: Action, plan: Return) -> None:
    tournament, kept, registration = action.tournament, plan.kept, plan.registration
    if tournament.entrants.filter(seed=kept["seed"]).exists():
        tournament.entrants.filter(seed__gte=kept["seed"]).update(seed=F("seed") + 1)
    # The organizer may have given their number to another meanwhile.
    number = kept.get("number")
    entry = replace(plan.entry, number=None if Numbers(tournament).is_held(number or 0) else number)
    if registration:
        bring_players(registration)
        entry = replace(entry, players=registration.players)
        [entrant] = enter(tournament, [entry], same_id=kept["id"])
        registration.status, registration.entrant = Status.ADMITTED, entrant
        registration.save()
    else:
        [entrant] = enter(tournament, [entry], same_id=kept["id"])
        take_off_queue(tournament, [entrant])
    announcement = Announcement.of(tournament)
    vars(entrant).update({field: kept[field] for field in KEPT_AS_IT_WAS})
    entrant.expelled = kept.get("expelled", False)
    entrant.venue = kept.get("venue", "")
    entrant.tags = [tag for tag in announcement.categories if tag in kept["tags"]]
    entrant.paid = announcement.fee if kept["paid"] == 0 else kept["paid"]
    entrant.save()
    players = dict(entrant.members.values_list("position", "player"))
    for points, reason, position, *where in kept["penalties"]:
        number, place = where or (0, None)
        terms = {"points": points, "reason": reason, "player_id": players.get(position)}
        terms |= {"round_number": number, "place": place}
        entrant.penalties.create(stage=action.snapshot.stages[0], **terms)
    action.record("entrant-put-back", name=entrant.name)
