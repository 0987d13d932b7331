"""Settling a tie that decides who goes on, or who wins."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.engine.notes import check_choice
from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.book import Book
from tournaments.engine import advance, round_robin
from tournaments.engine.advance import Tie
from tournaments.engine.draw import Draw, one_on_one
from tournaments.fields import cut_of
from tournaments.models import Settlement, Stage, Tournament
from tournaments.services.rounds import save_round
from tournaments.services.running import running

MAX_PLAY_OFF = 8


def open_ties(book: Book) -> list[tuple[Stage, Tie]]:
    """A correction can open one in a stage that is already behind us."""
    return [
        (stage, tie)
        for stage in book.stages
        if stage.started and advance.is_over(book.facts(stage))
        for tie in cut_of(book, stage).ties
    ]


def settle_tie(
    *,
    tournament: Tournament,
    user: User | None,
    method: str,
    entrants: Sequence[str] = (),
    in_order: bool = False,
    void_later: bool = False,
) -> Settlement:
    """`entrants` picks the tie; without them it is the first open one. With `in_order` they are
    the outcome of a lot or play-off held in the hall; else it is drawn, or set to be played."""
    with running(tournament, user, void_later=void_later) as action:
        check_choice(method, "method", tuple(Settlement.Method.values))
        book = Book(action.tournament)
        stage, tie = _find(book, entrants)
        order = list(entrants if in_order else tie.entrants)
        if not in_order and method == Settlement.Method.LOT:
            # Not from the stored seed: nobody may know the outcome before choosing a lot.
            secrets.SystemRandom().shuffle(order)
        settlement = Settlement.objects.create(stage=stage, method=method, entrants=order)
        names = [book.name([entrant]) for entrant in order]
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


def standing_settlements(book: Book) -> list[Settlement]:
    """Those that can be undone. A play-off played here is taken back as its rounds are."""
    played_here = {round.play_off_id for round in book.rounds}
    return [settlement for settlement in book.settlements if settlement.pk not in played_here]


def unsettle_tie(
    *,
    tournament: Tournament,
    user: User | None,
    settlement_id: int,
    reason: str,
    void_later: bool = False,
) -> None:
    """The tie is open again. The history keeps the order, so a lot is not drawn anew unseen."""
    with running(tournament, user, reason=reason, void_later=void_later) as action:
        book = Book(action.tournament)
        found = [each for each in standing_settlements(book) if each.pk == settlement_id]
        if not found:
            raise Conflict(_("That tie is no longer settled by a lot or in the hall."))
        if not action.reason:
            raise BadInput(_("Give the reason for settling it again."), "reason")
        action.record("tie-unsettled", names=[book.name([each]) for each in found[0].entrants])
        found[0].delete()


def _find(book: Book, entrants: Sequence[str]) -> tuple[Stage, Tie]:
    ties = open_ties(book)
    if not ties:
        raise Conflict(_("There is no tie to settle."))
    for stage, tie in ties:
        if not entrants or sorted(entrants) == sorted(tie.entrants):
            return stage, tie
    raise BadInput(_("List each of the tied entrants exactly once."), "entrants")
