"""A game's history in plain words."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.models import Change, Game
from scoring.queries.sheet import Sheet, sheet_from_json


def score_line(sheet: Sheet, sides: Sequence[str] = ()) -> str:
    """`sides` are their names, where known."""
    if sheet.result == Game.Result.FORFEIT:
        if sheet.winner is None:
            return _("a forfeit by all")
        if sides:
            return _("a forfeit won by %(name)s") % {"name": sides[sheet.winner - 1]}
        return _("a forfeit won by side %(side)d") % {"side": sheet.winner}
    score = score_text(sheet.totals)
    return _("%(score)s by the clock") % {"score": score} if sheet.timed else score


def tell(change: Change, sides: Sequence[str] = ()) -> str:
    """What changed, without who, when or why. Empty for a change that is not a game's."""
    if change.before is None or change.after is None:
        events = {
            "game-started": _("The game was started."),
            "game-claimed": _("The game was brought into the club."),
            "game-reseated": _("The players were changed from %(was)s to %(name)s."),
            "game-dated": _("The day of a game was changed from %(was)s to %(now)s."),
            "game-restored": _("The game was deleted, and brought back."),
            "rules-renewed": _("This game now follows the club's present rules."),
        }
        return events.get(change.action, "") % change.values
    before, after = sheet_from_json(change.before), sheet_from_json(change.after)
    result = _("Result changed from %(before)s to %(after)s.")
    sentences = {
        "hand-added": _("Hand %(last)d was added: %(after)s."),
        "hand-changed": _("Hand %(number)d was corrected: from %(before)s to %(after)s."),
        "hand-deleted": _("Hand %(number)d was deleted: from %(before)s to %(after)s."),
        "opener-set": _("The first opener was chosen."),
        "result-set": result if before.started else _("Result entered: %(after)s."),
        "sheet-copied": (
            _("The sheet was copied again: from %(before)s to %(after)s.")
            if before.started
            else _("The sheet was copied: %(after)s.")
        ),
        "sheet-signed": _("The sheet was kept as signed, %(after)s. Its hands add up to %(sums)s."),
        "result-accepted": _("The result from the table was accepted: %(after)s."),
        "result-confirmed": _("The result was confirmed at the table: %(after)s."),
        "clock-stopped": _("The game was stopped: %(after)s."),
        "result-cleared": _("The result was cleared. It was %(before)s."),
        "undone": _("The last change was undone: from %(before)s to %(after)s."),
        "restored": _("An earlier score was restored: from %(before)s to %(after)s."),
        "game-deleted": _("A game was deleted. It stood at %(before)s."),
    }
    scores = {
        "before": score_line(before, sides),
        "after": score_line(after, sides),
        "last": len(after.lines),
    }
    return sentences.get(change.action, "") % (change.values | scores)


def corrections_in(games: Iterable[Game]) -> dict[str, list[Change]]:
    """For each corrected game, the changes made to its result, the latest first."""
    found: dict[str, list[Change]] = {game.pk: [] for game in games if game.corrected}
    for change in Change.objects.filter(game__in=found, before__finished=True):
        found[str(change.game_id)].append(change)
    return found


def tell_correction(game: Game, changes: Sequence[Change], sides: Sequence[str] = ()) -> str:
    """For the players: the last result that was different, and what stands now."""
    now = score_line(summary_of(game), sides)
    earlier = (score_line(sheet_from_json(c.before), sides) for c in changes if c.before)
    was = next((line for line in earlier if line != now), None)
    if was is None:
        return ""
    if not game.started:
        return _("The result was cleared. It was %(before)s.") % {"before": was}
    return _("Corrected from %(before)s to %(after)s.") % {"before": was, "after": now}


def summary_of(game: Game) -> Sheet:
    """Enough of its sheet for `score_line`, without reading its hands."""
    return Sheet(tuple(game.totals), result=game.result, timed=game.timed, winner=game.winner)
