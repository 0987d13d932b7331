from django import template

from tournaments import clock
from tournaments.forms.clock import StartClockForm
from tournaments.models import Round, Tournament

register = template.Library()


@register.simple_tag
def clock_to_show(round: Round | None) -> clock.Clock | None:
    """None once every table has finished."""
    if round and (found := clock.clock_of(round)) and not clock.is_over(round):
        return found
    return None


@register.simple_tag
def start_clock_form(tournament: Tournament, round: Round | None) -> StartClockForm | None:
    if not round or clock.is_over(round):
        return None
    initial = {"minutes": tournament.round_minutes, "one_more_hand": tournament.one_more_hand}
    return StartClockForm(initial=initial, auto_id="clock-%s")
