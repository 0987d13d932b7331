"""The laptop's pages: taking an event, and giving it back."""

from functools import partial

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import install_owner
from scoring.forms.refusals import attempt, posted, problem_of
from scoring.models import Role
from scoring.views.pages import done, not_needed, page
from scoring.views.public import takes_long
from scoring.views.uploads import takes_upload
from tournaments.access import tournament_for
from tournaments.exports import event_file
from tournaments.forms.handover import TakeForm
from tournaments.models import Hall
from tournaments.presenters.reprints import papers_with_codes
from tournaments.queries.handovers import stay_of
from tournaments.services.handover import returning, taking
from tournaments.views.common import Desk, for_organizers
from tournaments.views.downloads import download
from tournaments.views.links import old_bases
from tournaments.wording.handover import say_replaced, say_taken


@takes_upload(event_file.MAX_BYTES, install_owner_only=True)
def take(request: HttpRequest) -> HttpResponse:
    """Only for the install's owner, since it makes this computer call another."""
    install_owner(request.user)
    form = TakeForm(posted(request), request.FILES or None)
    if form.is_valid():
        with attempt(form):
            link, file = form.cleaned_data["link"], form.cleaned_data["file"]
            arrival = taking.take_from_file(file) if file else taking.take_by_link(link)
            answer = done(request, say_taken(arrival.tournament), "handover", arrival.tournament.pk)
            if arrival.replaced:
                messages.warning(request, say_replaced(arrival.replaced))
            return answer
    if (problem := problem_of(form)) and "tournament" in problem.details:
        return not_needed(request, problem.message, "desk", problem.details["tournament"])
    return page(request, "tournaments/handover/take", form)


def loan_page(desk: Desk) -> HttpResponse:
    old = old_bases(desk.request, Hall.of(desk.tournament))
    papers = papers_with_codes(desk.snapshot) if old else []
    return desk.page("loan", stay=stay_of(desk.tournament), old_bases=old, papers=papers)


@require_POST
@for_organizers
def give_back(desk: Desk) -> HttpResponse:
    if "keep" in desk.request.POST:
        service, saying = returning.keep_here, _("The event stays on this laptop.")
    elif "file" in desk.request.POST:
        service, saying = returning.give_back_as_file, _("Now download the file.")
    else:
        service, saying = returning.give_back, _("This laptop takes no more changes to the event.")
    return desk.go("handover", saying=saying if desk.press(service) else "")


@takes_long
@require_safe
def results_as_file(request: HttpRequest, tournament_id: str) -> FileResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    name = _("%(name)s for the server") % {"name": tournament.name[:60]}
    return download(name, "json", partial(returning.write_file, tournament))
