"""Who is entered, and in what order."""

import secrets
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Player, User
from scoring.services.players import delete_if_unused
from tournaments.engine.facts import Pause
from tournaments.engine.rating import Rating
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Attendance, Entrant, Registration, Tournament
from tournaments.queries.records.circuits import Ranking
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.registrations import places_held
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import enter, spend_number
from tournaments.services.core.waiting_list import record_entry, take_off_queue

MISSED = (Pause.LOSS, Pause.HALF, Pause.ABSENT)
KEPT_AS_IT_WAS = ("seed", "status", "table", "sits_out", "checked_in")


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


def remove_entrant(entrant: Entrant, user: User | None, *, even_paid: bool = False) -> None:
    with changing(entrant.tournament, user) as action:
        entrant, snapshot = action.reread(entrant), action.snapshot
        if snapshot.rounds and entrant.pk in snapshot.facts(snapshot.stages[0]).entrants:
            raise Conflict(_("%(name)s is in the draw. Withdraw them instead.") % {"name": entrant})
        if entry := entrant.cup_entries.select_related("tournament").first():
            message = _("%(name)s is in “%(cup)s”. Take it out of that first.")
            raise Conflict(message % {"name": entrant, "cup": entry.tournament})
        if not even_paid:
            check_unpaid(entrant)
        if registration := Registration.objects.filter(entrant=entrant).first():
            registration.follow_entrant()
            registration.status = Registration.Status.CANCELLED
            registration.save()
        action.record(
            "entrant-removed",
            name=entrant.name,
            paid=entrant.paid is not None,
            registration=registration.pk if registration else "",
            had={"entrant": strike_off(entrant)},
        )


def check_unpaid(entrant: Entrant) -> None:
    if entrant.paid is not None:
        message = _("The fee of %(name)s is marked as paid. The desk must untick it first.")
        raise Conflict(message % {"name": entrant})


def strike_off(entrant: Entrant) -> dict[str, Any]:
    """Deletes it, and answers what the history must keep for `undoing` to put it back."""
    positions = dict(entrant.members.values_list("player", "position"))
    fields = (*KEPT_AS_IT_WAS, "id", "expelled", "number", "own_name", "club", "paid", "tags")
    kept = {field: getattr(entrant, field) for field in (*fields, "venue")} | {
        "players": list(positions),
        "penalties": [
            [p.points, p.reason, positions.get(p.player_id or ""), p.round_number, p.place]
            for p in entrant.penalties.all()
        ],
        "places_held": places_held(entrant.tournament),
    }
    spend_number(entrant.tournament, entrant.number)
    entrant.delete()
    return kept


def reseed(action: Action, order: Sequence[str]) -> bool:
    """Answers whether anybody moved."""
    if action.snapshot.rounds:
        raise Conflict(_("The seeding cannot change once a round is drawn. Take it back."))
    entrants = action.snapshot.entrants
    for seed, entrant_id in enumerate(order, 1):
        entrants[entrant_id].seed = seed
    Entrant.objects.bulk_update(entrants.values(), ["seed"], batch_size=500)
    return list(order) != list(entrants)


def seed_by_lot(tournament: Tournament, user: User | None) -> None:
    with changing(tournament, user) as action:
        was = list(action.snapshot.entrants)
        reseed(action, secrets.SystemRandom().sample(was, len(was)))
        # A lot that leaves the order as it was has still been drawn.
        if len(was) > 1:
            action.record("seeded-by-lot", order=was)


def move_up(tournament: Tournament, user: User | None, *, entrant_id: str) -> None:
    with changing(tournament, user) as action:
        entrants = action.snapshot.entrants
        if entrant_id in (order := list(entrants))[1:]:
            place = order.index(entrant_id)
            order.insert(place - 1, order.pop(place))
            reseed(action, order)
            action.record("moved-up", name=entrants[entrant_id].name, seed=place)


def seed_by_rating(tournament: Tournament, user: User | None) -> None:
    """By the mean rating of each entrant's players. Those level keep their order."""
    ratings = club_snapshot(tournament.club).ratings
    _seed_by(tournament, user, lambda player: ratings.of(player).points, Rating().points)


def seed_by_circuit(tournament: Tournament, user: User | None, *, circuit_id: str) -> None:
    """By the mean of their points in it. One who has no result there has none."""
    circuit = fetch(tournament.club.circuits.all(), pk=circuit_id)
    points = {each.player.pk: float(each.points) for each in Ranking.of(circuit).players()}
    _seed_by(tournament, user, lambda player: points.get(player, 0), 0)


def _seed_by(
    tournament: Tournament, user: User | None, points_of: Callable[[str], float], unnamed: float
) -> None:
    with changing(tournament, user) as action:
        was, members = list(action.snapshot.entrants), action.snapshot.members
        means = {each: fmean([*map(points_of, members[each])] or [unnamed]) for each in was}
        if reseed(action, sorted(was, key=lambda each: -means[each])):
            action.record("seeded", order=was)


def remove_unused_players(club: Club, origin: str) -> None:
    """Those whom an import or a registration brought, unless something else now names them."""
    remove_if_unused(club, club.players.filter(origin=origin))


def remove_if_unused(club: Club, players: QuerySet[Player]) -> None:
    came = Attendance.objects.filter(night__club=club).values("player")
    due = hosting.host.players_due(club)
    for player in players.exclude(pk__in=came):
        if player.pk not in due:
            delete_if_unused(player)
