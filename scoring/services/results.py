"""A game's result as a whole: totals, the clock, a forfeit, and going back."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.engine.game import judge_totals
from scoring.errors import BadInput, Conflict
from scoring.hosting import host_of
from scoring.models import Change, Game
from scoring.queries.sheet import Sheet, rules_of, sheet_from_json
from scoring.services.editing import Edit, revise


def set_totals(*, game: Game, totals: Sequence[int], timed: bool = False, edit: Edit) -> Game:
    """Totals that the hands add up to keep those hands; any others replace them."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        host = host_of(game)
        held = host.held(game) if host and not sheet.finished else None
        if held and held.lines and held.totals == tuple(totals):
            return held
        if not sheet.lines or tuple(totals) != sheet.totals:
            return only_totals(game, sheet, totals, timed)
        return sheet if sheet.finished else judged(game, sheet, timed)

    return revise(game, edit, "result-set", decide)


def stop_clock(*, game: Game, edit: Edit) -> Game:
    """Ends a game where its hands have left it."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        if not sheet.started:
            raise Conflict(_("No hand has been played yet."))
        return sheet if sheet.finished else stopped_by_clock(game, sheet)

    return revise(game, edit, "clock-stopped", decide)


def set_forfeit(*, game: Game, absent: Sequence[int], edit: Edit) -> Game:
    """The totals stay at 0: what a forfeit is worth is for the standings to say."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        sides = set(range(1, len(sheet.totals) + 1))
        present = sides - set(absent)
        if not absent or not sides.issuperset(absent):
            message = _("Name the absent sides by their numbers, from 1 to %(sides)d.")
            raise BadInput(message % {"sides": len(sides)}, "forfeit")
        if len(present) > 1:
            raise BadInput(_("More than one side is present, so the game can go on."), "forfeit")
        return replace(
            sheet.blank(),
            result=Game.Result.FORFEIT.value,
            absent=tuple(sorted(sides - present)),
            finished=True,
            winner=min(present, default=None),
        )

    return revise(game, edit, "result-set", decide)


def clear_result(*, game: Game, edit: Edit) -> Game:
    """Back to unplayed. What was there stays in the history."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        return replace(sheet.blank(), first_opener=None) if edit.by_host else sheet.blank()

    return revise(game, edit, "result-cleared", decide)


def restore(*, change: Change, edit: Edit) -> Game:
    """Puts the game back as it was before `change`."""
    if change.game is None or change.before is None:
        raise Conflict(_("This change cannot be restored: its game no longer exists."))
    earlier = sheet_from_json(change.before)
    return revise(change.game, edit, "restored", lambda game, sheet: earlier)


def undoable(game: Game) -> Change | None:
    """The latest change still in force, unless the host has since had a hand in the game.

    Other players may sit there now. A host that only reseats leaves a gap in the revisions.
    """
    changes = game.changes.filter(before__isnull=False)
    change = changes.filter(undone=False).exclude(action="undone").first()
    if change is None or change.values.get("by_host", True):
        return None
    since = changes.filter(pk__gt=change.pk).count()
    return change if change.values["revision"] + since == game.revision else None


def undo(*, game: Game, edit: Edit) -> Game:
    """Each call goes one change further back."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        change = undoable(game)
        if change is None or change.before is None:
            raise Conflict(_("There is nothing to undo."))
        # A refusal further on rolls this back with all the rest.
        Change.objects.filter(pk=change.pk).update(undone=True)
        return sheet_from_json(change.before)

    return revise(game, edit, "undone", decide)


def stopped_by_clock(game: Game, sheet: Sheet) -> Sheet:
    return judged(game, sheet, timed=True)


def only_totals(game: Game, sheet: Sheet, totals: Sequence[int], timed: bool) -> Sheet:
    bare = replace(sheet.blank(), totals=tuple(totals), result=Game.Result.TOTALS.value)
    return judged(game, bare, timed)


def judged(game: Game, sheet: Sheet, timed: bool) -> Sheet:
    rules = rules_of(game)
    outcome = judge_totals(rules, sheet.totals, timed=timed, draws_allowed=game.draws_allowed)
    return replace(
        sheet,
        timed=timed and (max(sheet.totals) < rules.target or outcome.winner is None),
        finished=True,
        winner=outcome.winner,
        pollona=outcome.pollona,
    )
