"""How long an event goes on: adding and dropping rounds, closing it and reopening it."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import User
from tournaments.engine.facts import Facts
from tournaments.engine.formats.registry import format_of
from tournaments.engine.stages import check_new_length, check_number
from tournaments.models import Tournament
from tournaments.queries.drafts import refuse_while_open
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing


def planned_length(facts: Facts) -> int | None:
    """Rounds; or games for each player, where it was asked for so. None in a bracket."""
    plan = facts.plan
    if format_of(plan).is_bracket or len(facts.entrants) < 2:
        return None
    return plan.games_each or format_of(plan).length(plan, len(facts.entrants))


def set_length(tournament: Tournament, user: User | None, *, rounds: int) -> None:
    """Sets the current stage's length, in the unit of `planned_length`."""
    with changing(tournament, user) as action:
        snapshot = action.snapshot
        stage = snapshot.current
        facts = snapshot.facts(stage)
        if (planned := planned_length(facts)) is None:
            message = _("This stage's length follows from its entrants. To stop early, close it.")
            raise Conflict(message)
        check_number("rounds", rounds)
        if rounds != planned:
            plan = stage.format.resized(facts.plan, len(facts.entrants), rounds)
            check_number("legs", plan.legs)
            check_new_length(facts, plan)
            stage.options = asdict(plan)
            stage.save()
            action.record("length-changed", rounds=rounds, moves=[(planned, rounds)])


def check_closable(snapshot: Snapshot) -> None:
    if not snapshot.rounds:
        raise Conflict(_("Nothing has been played. Delete the tournament instead."))
    refuse_while_open(snapshot, snapshot.matches)


def close_tournament(tournament: Tournament, user: User | None) -> None:
    """The table stands as it is, even with rounds undrawn, and nothing changes until reopened."""
    with changing(tournament, user, even_closed=True) as action:
        check_closable(action.snapshot)
        if Tournament.objects.filter(pk=tournament.pk, closed=False).update(closed=True):
            action.tournament.closed = True
            action.record("closed")


def reopen_tournament(tournament: Tournament, user: User | None) -> None:
    with changing(tournament, user, even_closed=True) as action:
        if Tournament.objects.filter(pk=tournament.pk, closed=True).update(closed=False):
            action.tournament.closed = False
            action.record("reopened")
