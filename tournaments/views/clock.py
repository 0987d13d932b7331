"""The desk's clock buttons, and the time by which phones count down."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.access import not_found
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.forms.clock import StartClockForm
from tournaments.models import Tournament
from tournaments.queries import schedule
from tournaments.queries.rounds import round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import clock
from tournaments.views.common import desk_page, member, telling, to_desk, whole

BUTTONS = {"pause": clock.pause_clock, "resume": clock.resume_clock, "stop": clock.stop_clock}


def start(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    round = round_numbered(snapshot := Snapshot(tournament), number)
    form = StartClockForm(posted(request))
    if not form.is_bound:
        return to_desk(tournament, number)
    if form.is_valid():
        with attempt(form):
            clock.start_clock(
                tournament=tournament, user=member(request), number=number, **form.cleaned_data
            )
            return _back(tournament, number)
    context = {"form": form, "snapshot": snapshot, "round": round}
    return desk_page(request, tournament, "clock_refused", status_of(form), **context)


@require_POST
def press(request: HttpRequest, tournament_id: str, number: int, button: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    user = member(request)
    with telling(request):
        if button == "extra":
            minutes = whole(request.POST.get("minutes")) or 0
            clock.add_time(tournament=tournament, user=user, number=number, minutes=minutes)
        elif button in BUTTONS:
            BUTTONS[button](tournament=tournament, user=user, number=number)
        else:
            raise not_found()
    return _back(tournament, number)


def _back(tournament: Tournament, number: int) -> HttpResponse:
    """A desk that names no round moves on with the tournament."""
    in_play = schedule.round_on_show(Snapshot(tournament))
    return to_desk(tournament, None if in_play and in_play.number == number else number)


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """A cached page cannot carry the time, and a Date header tells only whole seconds."""
    return JsonResponse({"now": timezone.now().timestamp() * 1000})
