"""What correcting or deleting a hand does to those after it, asked before it is done."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.game import GameState
from scoring.engine.hand import Award
from scoring.errors import Conflict
from scoring.models import Game
from scoring.queries.lineup import Lineup, lineup_of
from scoring.queries.sheet import Sheet, rules_of
from scoring.wording.labels import listed


class LaterHandsChange(Conflict):
    """Sending `digest` back agrees to it. `opener` opened the next hand, and could be kept so."""

    def __init__(self, message: str, digest: str, opener: str) -> None:
        super().__init__(message)
        self.digest, self.opener = digest, opener


@dataclass(frozen=True)
class Consent:
    """What the scorer has answered so far."""

    agreed: str = ""
    # The hand after the corrected one was opened by the player whom the sheet had for it.
    keep_opener: bool = False

    def check(self, game: Game, before: Sheet, after: Sheet, number: int) -> None:
        if not (count := len(before.lines) - number):
            return
        rules = rules_of(game)
        was, now, lineup = before.state(rules), after.state(rules), lineup_of(game, rules)
        later = list(zip(was.awards[-count:], now.awards[-count:], strict=True))
        changes = [
            _("Hand %(number)d: %(now)s, instead of %(was)s.")
            % {"number": at, "was": _points(old, lineup), "now": _points(new, lineup)}
            for at, (old, new) in enumerate(later, number + 1)
            if (old.points, old.breaks_run) != (new.points, new.breaks_run)
        ]
        opens = {"was": _opener(was, lineup), "now": _opener(now, lineup)}
        if opens["was"] != opens["now"] and not (was.finished or after.finished):
            changes.append(_("To open next: %(now)s, instead of %(was)s.") % opens)
        if changes and (asked := digest(*changes)) != self.agreed:
            seat, moved_to = (award.opener for award in later[0])
            opener = lineup.seats[seat - 1] if seat and seat != moved_to else ""
            message = " ".join([_("This also changes what follows."), *changes])
            raise LaterHandsChange(message, asked, opener)


def _points(award: Award, lineup: Lineup) -> str:
    if award.breaks_run:
        return _("a broken run")
    scored = [
        _("%(points)d for %(side)s") % {"points": points, "side": side}
        for side, points in zip(lineup.sides, award.points, strict=True)
        if points
    ]
    return listed(scored) if scored else _("no points")


def _opener(state: GameState, lineup: Lineup) -> str:
    if state.opening_seat:
        return lineup.seats[state.opening_seat - 1]
    return lineup.sides[state.opening_side - 1] if state.opening_side else _("anyone")
