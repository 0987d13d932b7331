"""Settling a tie that decides who goes on, or who wins."""

import secrets
from collections.abc import Sequence
from copy import copy
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.engine.notes import check_choice
from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.engine.advance import Tie
from tournaments.engine.draw import Draw, one_on_one
from tournaments.engine.formats import round_robin
from tournaments.models import Settlement, Stage, Tournament
from tournaments.queries.qualifiers import open_ties, standing_settlements
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.reconcile import follow_results
from tournaments.services.core.rounds import save_round

MAX_PLAY_OFF = 8


def settle_tie(
    tournament: Tournament,
    user: User | None,
    *,
    method: str,
    entrants: Sequence[str] = (),
    in_order: bool = False,
    void_later: bool = False,
) -> Settlement:
    """`entrants` picks the tie; without them it is the first open one. With `in_order` they are
    the outcome of a lot or play-off held in the hall; else it is drawn, or set to be played."""
    with changing(tournament, user, void_later=void_later) as action:
        check_choice(method, "method", tuple(Settlement.Method.values))
        snapshot = action.snapshot
        stage, tie = _find(snapshot, entrants)
        order = list(entrants if in_order else tie.entrants)
        if not in_order and method == Settlement.Method.LOT:
            _ask_before_drawing(action, stage, order)
            # Not from the stored seed: nobody may know the outcome before choosing a lot.
            secrets.SystemRandom().shuffle(order)
        settlement = Settlement.objects.create(stage=stage, method=method, entrants=order)
        names = snapshot.names(order)
        if in_order or method == Settlement.Method.LOT:
            action.record("tie-settled", method=method, names=names)
            return settlement
        if len(order) > MAX_PLAY_OFF:
            message = _("A play-off is for at most %(most)d entrants. Draw lots instead.")
            raise Conflict(message % {"most": MAX_PLAY_OFF})
        for pairs in round_robin.schedule(order):
            draw = Draw(tuple(one_on_one(*pair) for pair in pairs))
            save_round(action, stage, draw, play_off=settlement)
        action.record("play-off-set", names=names)
    return settlement


def _ask_before_drawing(action: Action, stage: Stage, tied: list[str]) -> None:
    """Tries each of the tied in last place, since a lot once drawn must stand."""
    voided: dict[str, dict[str, Any]] = {}
    for turn in (
        range(len(tied)) if stage != action.snapshot.current and not action.void_later else ()
    ):
        trial = Action(copy(action.tournament), action.user)
        with transaction.atomic():
            order = tied[turn:] + tied[:turn]
            Settlement.objects.create(stage=stage, method=Settlement.Method.LOT, entrants=order)
            follow_results(trial, trial.snapshot)
            transaction.set_rollback(True)
        voided |= {match["id"]: match for match in trial.voided}
    if voided:
        message = _(
            "The lot has not been drawn. It may change who plays where there is already a result: "
            "%(matches)s. To draw it, agree to void those results if it does."
        )
        listed = "; ".join(match["label"] for match in voided.values())
        raise Conflict(
            message % {"matches": listed}, needs="void_later", matches=[*voided.values()]
        )


def unsettle_tie(
    tournament: Tournament,
    user: User | None,
    *,
    settlement: int,
    reason: str,
    void_later: bool = False,
) -> None:
    """The tie is open again. The history keeps the order, so a lot is not drawn anew unseen."""
    with changing(tournament, user, reason=reason, void_later=void_later) as action:
        snapshot = action.snapshot
        found = [each for each in standing_settlements(snapshot) if each.pk == settlement]
        if not found:
            raise Conflict(_("That tie is no longer settled by a lot or in the hall."))
        if not action.reason:
            raise BadInput(_("Give the reason for settling it again."), "reason")
        action.record("tie-unsettled", names=snapshot.names(found[0].entrants))
        found[0].delete()


def _find(snapshot: Snapshot, entrants: Sequence[str]) -> tuple[Stage, Tie]:
    ties = open_ties(snapshot)
    if not ties:
        raise Conflict(_("There is no tie to settle."))
    for stage, tie in ties:
        if not entrants or sorted(entrants) == sorted(tie.entrants):
            return stage, tie
    raise BadInput(_("List each of the tied entrants exactly once."), "entrants")
