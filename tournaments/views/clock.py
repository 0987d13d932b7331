"""The desk's clock buttons, and the time by which phones count down."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.access import not_found
from tournaments.forms.rounds import StartClockForm
from tournaments.queries import schedule
from tournaments.queries.rounds import round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import clock
from tournaments.views.common import Desk, for_secretaries, whole

BUTTONS = {"pause": clock.pause_clock, "resume": clock.resume_clock, "stop": clock.stop_clock}


@for_secretaries
def start(desk: Desk, number: int) -> HttpResponse:
    round, form = round_numbered(desk.snapshot, number), StartClockForm(desk.data, desk.tournament)
    if not form.is_bound or desk.submit(form, clock.start_clock, number=number):
        return _back(desk, number)
    return desk.page("clock_refused", form, round=round)


@require_POST
@for_secretaries
def press(desk: Desk, number: int, button: str) -> HttpResponse:
    if button == "extra":
        minutes = whole(desk.request.POST.get("minutes")) or 0
        desk.press(clock.add_time, number=number, minutes=minutes)
    elif button in BUTTONS:
        desk.press(BUTTONS[button], number=number)
    else:
        raise not_found()
    return _back(desk, number)


def _back(desk: Desk, number: int) -> HttpResponse:
    """To the round's desk, naming no round if it is the one on show, so that the desk moves on."""
    shown = schedule.round_on_show(Snapshot(desk.tournament))
    return desk.go(round=None if shown and shown.number == number else number, saying=desk.news)


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """A cached page cannot carry the time, and a Date header tells only whole seconds."""
    return JsonResponse({"now": timezone.now().timestamp() * 1000})
