from django import template

from tournaments.engine.schedule import RoundPhase
from tournaments.forms.clock import StartClockForm
from tournaments.models import Round
from tournaments.queries import clock
from tournaments.queries.snapshot import Snapshot

register = template.Library()


def _is_open(snapshot: Snapshot, round: Round) -> bool:
    return snapshot.phases.get(round) != RoundPhase.DONE


@register.simple_tag
def clock_to_show(snapshot: Snapshot, round: Round | None) -> clock.Clock | None:
    """The round's clock, until every table has finished."""
    return clock.clock_of(round) if round and _is_open(snapshot, round) else None


@register.simple_tag
def start_clock_form(snapshot: Snapshot, round: Round | None) -> StartClockForm | None:
    if not round or not _is_open(snapshot, round):
        return None
    tournament = snapshot.tournament
    initial = {"minutes": tournament.round_minutes, "one_more_hand": tournament.one_more_hand}
    return StartClockForm(initial=initial, auto_id="clock-%s")
