"""Registering with no account, and what the desk does with registrations."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, fields
from typing import Any, cast

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import User
from scoring.names import MAX_NAME, clean_name, clean_text, fold
from scoring.services.players import rename_player
from scoring.services.roster import find_players
from tournaments.models import Announcement, Entrant, Registration, Tournament
from tournaments.queries.history import changes_of
from tournaments.queries.registrations import check_room, to_erase, with_link
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.waiting_list import (
    admit,
    admit_waiting,
    bring_players,
    record_entry,
)
from tournaments.services.entrants.amendments import edit_entrant, set_players
from tournaments.services.entrants.entries import check_unpaid, remove_unused_players, strike_off
from tournaments.wording.registrations import say_cost_of_going_alone, say_standing

Status = Registration.Status
MAX_REGISTRATIONS = 5000


@dataclass(frozen=True)
class Details:
    first: str
    second: str = ""
    name: str = ""
    club: str = ""
    contact: str = ""
    tags: tuple[str, ...] = ()


def is_open(announcement: Announcement) -> bool:
    tournament = announcement.tournament
    last_day = announcement.closes_on or tournament.date
    return (
        announcement.takes_registrations
        and tournament.club.day_of() <= last_day
        and not (tournament.locked or tournament.rounds.exists())
    )


def may_change(registration: Registration) -> bool:
    """Whether its link can still change or cancel it."""
    tournament = registration.tournament
    over = tournament.locked or tournament.rounds.exists()
    return registration.status != Status.CANCELLED and not over


def register(
    *, tournament: Tournament, details: Details, link: str, browser: str = ""
) -> Registration:
    """Registers them. `link` comes with the form, so that sending it twice registers once."""
    with changing(tournament, None) as action:
        if sent_before := with_link(link).first():
            return sent_before
        announcement = Announcement.of(action.tournament)
        if not is_open(announcement) or tournament.registrations.count() >= MAX_REGISTRATIONS:
            raise Conflict(_("Registration is closed. Ask the organizer."))
        registration = Registration(tournament=action.tournament, link=link, browser=browser)
        _fill(registration, details, announcement)
        _queue(action, registration, approved=not announcement.needs_approval)
    return registration


def change(*, registration: Registration, link: str, details: Details, agreed: str = "") -> bool:
    """Changes it as the holder of `link` sees it, and answers whether anything changed.

    It keeps its place or its turn, unless it gains or loses a partner. To lose either, or a
    partner who has a link, `agreed` must be the refusal's own.
    """
    with _reopening(registration, None) as (action, registration):
        announcement = Announcement.of(action.tournament)
        registration.follow_entrant()
        if turned := link != registration.link:
            registration.turn_round()
        if link != registration.link:
            raise Conflict(_("You are no longer in this pair. Open your link again."))
        before = copy(registration)
        _fill(registration, details, announcement)
        if _typed(registration) == _typed(before):
            return False
        _check_may_change(before, registration, announcement)
        stays = registration.second and fold(before.second) in map(fold, registration.players)
        parting = bool(before.second_link) and not stays
        _check_agreed(before, registration, parting, agreed)
        if parting:
            _part(before, registration)
        elif turned:
            registration.turn_round()
            before.turn_round()
        if bool(before.second) != bool(registration.second):
            if entrant := registration.entrant:
                action.record("entrant-removed", name=entrant.name)
                _vacate(registration)
            _queue(action, registration, approved=not announcement.needs_approval)
        else:
            registration.save()
            if registration.entrant:
                _amend(registration.entrant, before, registration)
    return True


def _typed(registration: Registration) -> list[Any]:
    return [getattr(registration, field.name) for field in fields(Details)]


def _check_agreed(before: Registration, after: Registration, parting: bool, agreed: str) -> None:
    costs = {}
    if before.second and not after.second:
        if before.entrant:
            check_unpaid(before.entrant)
        costs[before.status] = say_cost_of_going_alone(before)
    if parting:
        if fold(after.first) == fold(before.second):
            message = _("%(name)s has a link of their own. Write your own name here.")
            raise BadInput(message % {"name": before.second}, "first")
        message = _("%(name)s will be looking for a partner again, with their own link.")
        costs["parting"] = message % {"name": before.second}
    if costs and agreed != (asked := ",".join(costs)):
        raise Conflict(" ".join(costs.values()), agree=asked)


def _part(before: Registration, after: Registration) -> None:
    """A partner who had registered alone has that registration again."""
    after.second_link = after.second_contact = after.second_browser = ""
    after.save()
    Registration.objects.create(
        tournament=before.tournament,
        first=before.second,
        link=before.second_link,
        contact=before.second_contact,
        browser=before.second_browser,
        tags=before.tags,
        status=Status.SEEKING,
        queued_at=before.queued_at,
    )


def _check_may_change(
    before: Registration, after: Registration, announcement: Announcement
) -> None:
    """Refuses a change that would get past the closing date, or past approval."""
    newcomers = set(map(fold, after.players)) - set(map(fold, before.players))
    if newcomers and not is_open(announcement):
        raise Conflict(_("Registration is closed. Ask the organizer."))
    approved = announcement.needs_approval and before.status in (Status.WAITING, Status.ADMITTED)
    renamed = any(
        fold(now) not in ("", fold(was))
        for was, now in ((before.name, after.name), (before.club, after.club))
    )
    if approved and (newcomers or renamed):
        raise Conflict(_("The organizer has approved these names. Ask them to change any."))


def _amend(entrant: Entrant, before: Registration, after: Registration) -> None:
    """Changes the entrant in place, so that it keeps all that the desk has noted of it."""
    if after.players != before.players:
        _respell(after)
        bring_players(after)
        after.save()
        set_players(entrant=entrant, user=None, players=after.players)
        remove_unused_players(after.tournament.club, after.pk)
    if (after.name, after.club) != (before.name, before.club):
        name = after.name if entrant.tournament.kind == Tournament.Kind.PAIRS else before.name
        edit_entrant(entrant=entrant, user=None, name=name, club=after.club, table=entrant.table)
    Entrant.objects.filter(pk=entrant.pk).update(tags=after.tags)


def _respell(registration: Registration) -> None:
    """Mends the accents and case of those names that this registration brought to the club."""
    club, spelt = registration.tournament.club, {fold(name): name for name in registration.players}
    for player in club.players.filter(origin=registration.pk, key__in=spelt, shared_key=""):
        if player.name != (name := spelt[player.key]):
            rename_player(
                club=club, user=None, player_id=player.pk, name=name, nickname=player.nickname
            )


def cancel(*, registration: Registration, user: User | None) -> None:
    """With a user, it is the desk that declines it."""
    with _reopening(registration, user, even_late=user is not None) as (action, registration):
        registration.follow_entrant()
        had: dict[str, Any] = {"status": registration.status}
        if registration.entrant:
            had["entrant"] = _vacate(registration)
        registration.status = Status.CANCELLED
        registration.save()
        what = "registration-declined" if user else "registration-cancelled"
        action.record(what, name=str(registration), registration=registration.pk, had=had)
        admit_waiting(action)


def approve(*, registration: Registration, user: User | None) -> None:
    """It then waits its turn for a place. Only `let_in` passes the queue or the cap."""
    with _reopening(registration, user, even_late=True) as (action, registration):
        _check_status(registration, Status.PENDING)
        registration.status = Status.WAITING
        registration.save()
        action.record("registration-approved", name=str(registration), registration=registration.pk)
        admit_waiting(action)


def let_in(*, registration: Registration, user: User | None, past_cap: bool = False) -> None:
    """Out of turn. Once play has begun, that is a late entry with the missed rounds as losses."""
    with _reopening(registration, user, even_late=True) as (action, registration):
        _check_status(registration, Status.PENDING, Status.WAITING)
        if not past_cap:
            check_room(action.snapshot)
        record_entry(action, [admit(action, registration)], queued=True)


def _check_status(registration: Registration, *statuses: str) -> None:
    if registration.status not in statuses:
        raise Conflict(_("Nothing was changed.") + " " + say_standing(registration))


def pair_up(*, registration: Registration, other_id: str, user: User | None) -> None:
    """Makes a pair of two who seek a partner. Each one's link manages it."""
    with _reopening(registration, user, even_late=True) as (action, registration):
        seekers = action.tournament.registrations.filter(status=Status.SEEKING)
        others = seekers.exclude(pk=registration.pk)
        other = others.filter(pk=other_id).first() if other_id.isalnum() else None
        if registration.status != Status.SEEKING or other is None:
            raise Conflict(_("Choose two who are looking for a partner."))
        registration.second, registration.second_link = other.first, other.link
        registration.second_contact, registration.second_browser = other.contact, other.browser
        registration.tags = [tag for tag in registration.tags if tag in other.tags]
        other.delete()
        action.record("registration-paired", name=str(registration), registration=registration.pk)
        _queue(action, registration, approved=True)


def erase_contacts(tournament: Tournament, user: User | None) -> None:
    """Erases the contact details, and the registrations that never became entrants.

    Their names leave the history too: they are not players, so nobody could anonymize them.
    """
    with changing(tournament, user, even_closed=True) as action:
        registrations = action.tournament.registrations
        counts = to_erase(list(registrations.all()))
        if not any(counts.values()):
            return
        registrations.filter(entrant=None).delete()
        registrations.update(contact="", second_contact="")
        left = set(registrations.values_list("pk", flat=True))
        for line in changes_of(tournament).filter(action__startswith="registration-"):
            if line.values["registration"] not in left:
                line.values = {"name": "—", "registration": ""}
                line.save(update_fields=["values"])
        action.record("contacts-erased", contacts=counts["contacts"], outside=counts["outside"])


@contextmanager
def _reopening(
    registration: Registration, user: User | None, *, even_late: bool = False
) -> Iterator[tuple[Action, Registration]]:
    """Reads it again under the lock. `even_late` is for the desk, and for those not drawn."""
    with changing(registration.tournament, user) as action:
        current = fetch(action.tournament.registrations.all(), pk=registration.pk)
        if (current.entrant_id or not even_late) and action.tournament.rounds.exists():
            raise Conflict(_("Play has begun, so changes are made at the desk."))
        if current.status == Status.CANCELLED:
            raise Conflict(_("Nothing was changed.") + " " + say_standing(current))
        yield action, current


def _fill(registration: Registration, details: Details, announcement: Announcement) -> None:
    in_pairs = announcement.tournament.kind == Tournament.Kind.PAIRS
    registration.first = clean_name(details.first, "first")
    second = details.second if in_pairs else ""
    registration.second = second and clean_name(second, "second")
    registration.name = clean_text(details.name, "name", MAX_NAME) if in_pairs else ""
    registration.club = clean_text(details.club, "club", MAX_NAME)
    registration.contact = clean_text(details.contact, "contact")
    registration.tags = [tag for tag in announcement.categories if tag in details.tags]
    check_new(registration)


def names_taken(tournament: Tournament, but: Registration | None = None) -> set[str]:
    """The folded names of all who are registered or entered."""
    others, entrants = _others(tournament, but)
    entered = tournament.members.filter(entrant__in=entrants).values_list("player__key", flat=True)
    return {fold(name) for other in others for name in other.players} | set(entered)


def _others(
    tournament: Tournament, but: Registration | None
) -> tuple[QuerySet[Registration], QuerySet[Entrant]]:
    outside = tournament.registrations.filter(entrant=None).exclude(status=Status.CANCELLED)
    own, own_entrant = (but.pk, but.entrant_id or "") if but else ("", "")
    return outside.exclude(pk=own), tournament.entrants.exclude(pk=own_entrant)


def check_new(registration: Registration) -> None:
    """Refuses anyone who is registered already, in whatever order, case or nickname."""
    tournament = registration.tournament
    taken = names_taken(tournament, registration)
    for field, name in zip(("first", "second"), registration.players, strict=False):
        player = find_players(tournament.club, [name], field).get(fold(name))
        keys = {player.key if player else fold(name), fold(name)}
        if keys & taken:
            message = _(
                "%(name)s is registered already. Use the link of that registration; "
                "or if this is someone else, give a nickname."
            )
            raise Conflict(message % {"name": name}, field)
        taken |= keys
    others = _others(tournament, registration)
    names = (name for rows in others for name in rows.values_list("name", flat=True))
    if registration.name and fold(registration.name) in map(fold, names):
        raise BadInput(_("“%(name)s” is already entered.") % {"name": registration.name}, "name")


def _queue(action: Action, registration: Registration, *, approved: bool) -> None:
    alone = action.tournament.kind == Tournament.Kind.PAIRS and not registration.second
    in_line = Status.WAITING if approved else Status.PENDING
    registration.status = Status.SEEKING if alone else in_line
    registration.queued_at = timezone.now()
    registration.save()
    admit_waiting(action)


def _vacate(registration: Registration) -> dict[str, Any]:
    entrant = cast(Entrant, registration.entrant)
    check_unpaid(entrant)
    kept, registration.entrant = strike_off(entrant), None
    remove_unused_players(registration.tournament.club, registration.pk)
    return kept
