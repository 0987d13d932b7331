"""Places, and what can be read of an event's registrations."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import Change
from tournaments.models import Announcement, Entrant, Registration, Tournament
from tournaments.queries.snapshot import Snapshot


def places_held(tournament: Tournament) -> int:
    """Once check-in has begun, the desk gives the places of the missing to those who are there."""
    holders = tournament.entrants.all()
    if not holders.filter(checked_in=True).exists():
        holders = holders.filter(status=Entrant.Status.PLAYING)
    return holders.count()


def cap_reached(snapshot: Snapshot) -> int | None:
    """The cap, if as many are playing."""
    cap = Announcement.of(snapshot.tournament).cap
    return cap if cap and sum(not each.gone for each in snapshot.entrants.values()) >= cap else None


def check_room(snapshot: Snapshot) -> None:
    if cap := cap_reached(snapshot):
        raise full(cap)


def full(cap: int) -> Conflict:
    message = _("The event is full: its %(cap)d places are taken. Nothing was changed.")
    return Conflict(message % {"cap": cap}, needs="past_cap")


def with_link(link: str) -> QuerySet[Registration]:
    either = Registration.objects.filter(Q(link=link) | Q(second_link=link))
    return either.select_related("tournament__club")


def made_on(tournament: Tournament, browser: str) -> list[tuple[Registration, str]]:
    """The registrations that one phone made, each with that phone's link."""
    if not browser:
        return []
    made = list(tournament.registrations.filter(Q(browser=browser) | Q(second_browser=browser)))
    for each in made:
        each.follow_entrant()
    return [(each, each.link if each.browser == browser else each.second_link) for each in made]


def own_cancellation(registration: Registration) -> Change | None:
    """The line that its link may undo. What the desk did, only the desk undoes."""
    return _in_force(registration, "registration-cancelled")


def was_declined(registration: Registration) -> bool:
    return bool(_in_force(registration, "registration-declined"))


def _in_force(registration: Registration, action: str) -> Change | None:
    lines = Change.objects.filter(host=registration.tournament_id, action=action, undone=False)
    return lines.filter(values__registration=registration.pk).first()


def to_erase(registrations: list[Registration]) -> dict[str, int]:
    outside = [each for each in registrations if not each.entrant_id]
    return {
        "contacts": sum(bool(each.contact) + bool(each.second_contact) for each in registrations),
        "outside": len(outside),
        "hoping": sum(each.status != Registration.Status.CANCELLED for each in outside),
    }
