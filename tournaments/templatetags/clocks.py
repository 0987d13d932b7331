from django import template

from tournaments.engine.schedule import RoundPhase
from tournaments.forms.rounds import StartClockForm
from tournaments.models import Round
from tournaments.queries import clock
from tournaments.queries.snapshot import Snapshot

register = template.Library()
register.simple_tag(clock.seconds_at_warning)


@register.simple_tag
def clock_to_show(snapshot: Snapshot, round: Round | None) -> clock.Clock | None:
    """The round's clock, until every table has finished."""
    return clock.clock_of(round) if round and snapshot.phases[round] != RoundPhase.DONE else None


@register.simple_tag
def start_clock_form(snapshot: Snapshot, round: Round | None) -> StartClockForm | None:
    if not round or snapshot.phases[round] == RoundPhase.DONE:
        return None
    tournament = snapshot.tournament
    initial = {"minutes": tournament.round_minutes, "one_more_hand": tournament.one_more_hand}
    return StartClockForm(None, tournament, initial=initial, auto_id="clock-%s")
