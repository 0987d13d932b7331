"""From the queue into the tournament. Call these under the lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import transaction

from scoring.errors import BadInput
from scoring.names import fold
from scoring.services.roster import find_players
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Announcement, Entrant, Registration, Tournament
from tournaments.queries.registrations import places_held
from tournaments.services.core.action import Action
from tournaments.services.core.entering import enter


@contextmanager
def bringing_players(registration: Registration) -> Iterator[None]:
    """Marks those new to the club, so that a cancellation can take them away again."""
    club, names = registration.tournament.club, registration.players
    new = {fold(name) for name in names} - find_players(club, names).keys()
    yield
    club.players.filter(key__in=new).update(origin=registration.pk)


def admit(action: Action, registration: Registration) -> Entrant:
    tournament, names = action.tournament, registration.players
    with bringing_players(registration):
        [entrant] = enter(tournament, [NewEntrant(registration.name, names, registration.club)])
    _stand_for(registration, entrant)
    return entrant


def record_entry(action: Action, entrants: Sequence[Entrant], *, queued: bool = False) -> None:
    what = "entered-late" if action.snapshot.rounds else "entered"
    names = [entrant.name for entrant in entrants[:8]]
    action.record(what, names=names, count=len(entrants), queued=queued)


def _stand_for(registration: Registration, entrant: Entrant) -> None:
    entrant.tags = registration.tags
    entrant.save(update_fields=["tags"])
    registration.status, registration.entrant = Registration.Status.ADMITTED, entrant
    registration.save()


def take_off_queue(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """The desk has typed in these by hand. Any who had registered wait no longer."""
    outside = tournament.registrations.filter(entrant=None)
    if queue := list(outside.exclude(status=Registration.Status.CANCELLED)):
        names = tournament.player_names()
        entered = {frozenset(map(fold, names[entrant.pk])): entrant for entrant in entrants}
        for registration in queue:
            if entrant := entered.get(frozenset(map(fold, registration.players))):
                _stand_for(registration, entrant)


def admit_waiting(action: Action) -> None:
    """In turn, while there is room and play has not begun."""
    tournament = action.tournament
    if tournament.rounds.exists():
        return
    cap, held, admitted = Announcement.of(tournament).cap, places_held(tournament), list[Entrant]()
    for registration in tournament.registrations.filter(status=Registration.Status.WAITING):
        if cap is not None and held + len(admitted) >= cap:
            break
        # One of its players may have been entered by the desk meanwhile. It then goes on waiting.
        with suppress(BadInput), transaction.atomic():
            admitted.append(admit(action, registration))
    if admitted:
        record_entry(action, admitted, queued=True)
