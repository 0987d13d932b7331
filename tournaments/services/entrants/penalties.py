"""Penalties and warnings."""

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.notes import check_number
from scoring.engine.rules import MAX_TARGET
from scoring.errors import BadInput, Conflict
from scoring.models import Change, User
from scoring.models.history import MAX_REQUEST_KEY
from scoring.names import clean_text
from scoring.services.roster import find_players
from tournaments.models import Entrant, Penalty
from tournaments.services.core.changing import changing


def penalise(
    entrant: Entrant,
    user: User | None,
    *,
    points: int,
    reason: str,
    player: str = "",
    key: str = "",
    void_later: bool = False,
) -> Penalty:
    """In the last stage that they played; with 0 points, a warning. The same one sent again under
    the same `key` is one."""
    key = clean_text(key, "key", MAX_REQUEST_KEY)
    with changing(entrant.tournament, user, reason=reason, void_later=void_later) as action:
        check_number(points, "points", 0, MAX_TARGET)
        if not action.reason:
            raise BadInput(_("Give the reason for the penalty."), "reason")
        snapshot = action.snapshot
        stages = [each for each in snapshot.stages if entrant.pk in snapshot.facts(each).entrants]
        if not stages:
            raise Conflict(_("%(name)s is not playing this stage.") % {"name": entrant})
        culprit = next(
            iter(find_players(action.tournament.club, [player], "player").values()), None
        )
        if player.strip() and not entrant.members.filter(player=culprit).exists():
            message = _("%(player)s does not play for “%(name)s”.")
            raise BadInput(message % {"player": player[:200], "name": entrant}, "player")
        terms = {"stage": stages[-1], "player": culprit, "points": points, "reason": action.reason}
        sent = Change.objects.filter(host=entrant.tournament_id, action="penalised", key=key)
        if key and sent.exists() and (same := entrant.penalties.filter(**terms).last()):
            return same
        round = snapshot.in_play
        penalty = entrant.penalties.create(round_number=round.number if round else 0, **terms)
        who = culprit.name if culprit else ""
        action.record("penalised", key=key, name=entrant.name, player=who, points=points)
    return penalty


def lift_penalty(entrant: Entrant, user: User | None, penalty: int, void_later: bool) -> None:
    with changing(entrant.tournament, user, void_later=void_later) as action:
        lifted = fetch(entrant.penalties.all(), pk=penalty)
        action.record("penalty-lifted", name=entrant.name, points=lifted.points)
        lifted.delete()
