from django import template

from tournaments.engine.schedule import RoundPhase
from tournaments.forms.clock import StartClockForm
from tournaments.models import Round
from tournaments.queries import clock
from tournaments.queries.snapshot import Book

register = template.Library()


def _is_open(book: Book, round: Round) -> bool:
    return book.phases.get(round) != RoundPhase.DONE


@register.simple_tag
def clock_to_show(book: Book, round: Round | None) -> clock.Clock | None:
    """The round's clock, until every table has finished."""
    return clock.clock_of(round) if round and _is_open(book, round) else None


@register.simple_tag
def start_clock_form(book: Book, round: Round | None) -> StartClockForm | None:
    if not round or not _is_open(book, round):
        return None
    tournament = book.tournament
    initial = {"minutes": tournament.round_minutes, "one_more_hand": tournament.one_more_hand}
    return StartClockForm(initial=initial, auto_id="clock-%s")
