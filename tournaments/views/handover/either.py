"""The one address that shows either end its side of a handover."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from scoring.views.pages import page
from tournaments.queries.handovers import stay_of
from tournaments.views.common import Desk, for_organizers
from tournaments.views.handover import laptop, server


@never_cache
@for_organizers
def handover(desk: Desk) -> HttpResponse:
    return laptop.loan_page(desk) if desk.tournament.loans.exists() else server.lend_page(desk)


@require_safe
@never_cache
@for_organizers
def status(desk: Desk) -> HttpResponse:
    """At another step the page has other buttons, so all of it is fetched again."""
    stay = stay_of(desk.tournament)
    if desk.request.GET.get("step") != stay.step:
        return HttpResponseClientRefresh()
    return page(desk.request, "tournaments/handover/status", tournament=desk.tournament, stay=stay)
