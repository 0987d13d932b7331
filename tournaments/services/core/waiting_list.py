"""From the queue into the tournament. Call these under the lock."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db import transaction

from scoring.errors import BadInput
from scoring.models import Club, Player
from scoring.names import fold
from scoring.services.players import build_player, called, save_players
from scoring.services.roster import MARKED, find_players
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Announcement, Entrant, Registration, Tournament
from tournaments.queries.registrations import places_held
from tournaments.services.core.action import Action
from tournaments.services.core.entering import enter


def bring_players(registration: Registration) -> None:
    """Adds those who are new to the club, marked so that a cancellation can take them away again.
    The registration is left, unsaved, with the names that its players now have."""
    club, names = registration.tournament.club, registration.players
    players = find_players(club, names)
    new = {fold(name): _newcomer(registration, name) for name in names if fold(name) not in players}
    if new:
        save_players(club, list(new.values()))
    ids = [(players | new)[fold(name)].pk for name in names]
    now = dict(club.players.filter(pk__in=ids).values_list("pk", "name"))
    registration.first, registration.second = [*(now[pk] for pk in ids), ""][:2]


def _newcomer(registration: Registration, name: str) -> Player:
    """“José García (Cheo)” is a namesake with that nickname, if there is a José García."""
    club, marked = registration.tournament.club, MARKED.fullmatch(name)
    player = build_player(club, name)
    if marked and (bare := fold(marked[1])):
        namesakes = club.players.filter(called(bare))
        if bare in map(fold, registration.players) or namesakes.exists():
            player = build_player(club, marked[1], marked[2])
    player.origin = registration.pk
    return player


def follow_names(club: Club, names: Mapping[str, str]) -> None:
    """A registration holds its players' names as text. `names` has the new ones, by the old key."""
    rows = Registration.objects.filter(tournament__club=club)
    for pk, *had in list(rows.values_list("pk", "first", "second")):
        first, second = now = [names.get(fold(name), name) for name in had]
        if now != had:
            rows.filter(pk=pk).update(first=first, second=second)


def admit(action: Action, registration: Registration) -> Entrant:
    bring_players(registration)
    entry = NewEntrant(registration.name, registration.players, registration.club)
    [entrant] = enter(action.tournament, [entry])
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
        if admitted:
            # One of those may have been a namesake.
            registration.refresh_from_db(fields=["first", "second"])
        # One of its players may have been entered by the desk meanwhile. It then goes on waiting.
        with suppress(BadInput), transaction.atomic():
            admitted.append(admit(action, registration))
    if admitted:
        record_entry(action, admitted, queued=True)
