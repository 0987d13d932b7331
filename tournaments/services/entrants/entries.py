"""Who is entered, and in what order."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import BadInput, Conflict
from scoring.models import Club, User
from scoring.services.players import delete_if_unused
from tournaments.engine.facts import Pause
from tournaments.engine.rating import Rating
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Attendance, Entrant, Registration, Tournament
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import enter
from tournaments.services.core.waiting_list import record_entry, take_off_queue

MISSED = (Pause.LOSS, Pause.HALF, Pause.ABSENT)


def check_missed(missed: str) -> None:
    if missed not in MISSED:
        raise BadInput(_("Missed rounds count as loss, half or absent."), "missed")


def add_entrants(
    tournament: Tournament,
    user: User | None,
    *,
    entrants: Sequence[NewEntrant],
    missed: str = Pause.LOSS,
) -> list[Entrant]:
    """After the first draw they are late entries, and `missed` is what past rounds are worth."""
    check_missed(missed)
    if not entrants:
        raise BadInput(_("Name at least one entrant."), "entrants")
    with changing(tournament, user, missed=missed) as action:
        added = enter(action.tournament, entrants)
        take_off_queue(action.tournament, added)
        record_entry(action, added)
    return added


def remove_entrant(entrant: Entrant, user: User | None) -> None:
    with changing(entrant.tournament, user) as action:
        entrant, snapshot = action.reread(entrant), action.snapshot
        if snapshot.rounds and entrant.pk in snapshot.facts(snapshot.stages[0]).entrants:
            raise Conflict(_("%(name)s is in the draw. Withdraw them instead.") % {"name": entrant})
        registrations = Registration.objects.filter(entrant=entrant)
        registrations.update(status=Registration.Status.CANCELLED)
        strike_off(action, entrant)


def strike_off(action: Action, entrant: Entrant) -> None:
    if entrant.paid is not None:
        message = _("The fee of %(name)s is marked as paid. The desk must untick it first.")
        raise Conflict(message % {"name": entrant})
    action.record("entrant-removed", name=entrant.name)
    entrant.delete()


def seed_entrants(
    tournament: Tournament, user: User | None, *, order: Sequence[str] | None = None
) -> None:
    """Puts the entrants in `order`; with none, in an order drawn by lot."""
    with changing(tournament, user) as action:
        if action.snapshot.rounds:
            raise Conflict(_("The seeding cannot change once a round is drawn. Take it back."))
        entrants = action.snapshot.entrants
        action.record("seeded-by-lot" if order is None else "seeded")
        if order is None:
            order = secrets.SystemRandom().sample(list(entrants), len(entrants))
        if sorted(order) != sorted(entrants):
            raise BadInput(_("List each entrant exactly once."), "order")
        for seed, entrant_id in enumerate(order, 1):
            entrants[entrant_id].seed = seed
        Entrant.objects.bulk_update(entrants.values(), ["seed"], batch_size=500)


def move_up(tournament: Tournament, user: User | None, *, entrant_id: str) -> None:
    order = list(tournament.entrants.values_list("pk", flat=True))
    if entrant_id in order[1:]:
        place = order.index(entrant_id)
        order.insert(place - 1, order.pop(place))
    seed_entrants(tournament, user, order=order)


def seed_by_rating(tournament: Tournament, user: User | None) -> None:
    """By the mean rating of each entrant's players. Those level keep their order."""
    ratings = club_snapshot(tournament.club).ratings
    points = defaultdict(list)
    for entrant, player in tournament.members.values_list("entrant", "player"):
        points[entrant].append(ratings.of(player).points)
    order = list(tournament.entrants.values_list("pk", flat=True))
    order.sort(key=lambda entrant: -fmean(points[entrant] or [Rating().points]))
    seed_entrants(tournament=tournament, user=user, order=order)


def remove_unused_players(club: Club, origin: str) -> None:
    """Those whom an import or a registration brought, unless something else now names them."""
    came = Attendance.objects.filter(night__club=club).values("player")
    due = hosting.host.players_due(club)
    for player in club.players.filter(origin=origin).exclude(pk__in=came):
        if player.pk not in due:
            delete_if_unused(player)
