"""The server's pages: letting an event go to a laptop, and having it back."""

from functools import partial
from typing import Any

from django.forms import BaseForm
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.errors import Conflict
from scoring.forms.refusals import attempt, problem_of, status_of
from scoring.models import Role
from scoring.views.links import own_base
from scoring.views.pages import not_needed, page, shown_once
from scoring.views.public import takes_long
from scoring.views.uploads import takes_upload
from tournaments.access import tournament_for
from tournaments.exports import event_file
from tournaments.forms.handover import LendForm, PlayersForm, ReturnForm
from tournaments.models import Announcement, Handover
from tournaments.queries.handovers import handover_of, stay_of, with_questions
from tournaments.services.handover import lending, questions, receiving
from tournaments.services.handover.calling import may_be_called
from tournaments.views.common import Desk, for_organizers
from tournaments.views.downloads import download

State = Handover.State


def lend_page(desk: Desk) -> HttpResponse:
    tournament = desk.tournament
    form = LendForm(desk.data, initial={"place": Announcement.of(tournament).venue})
    if desk.data and "file" in desk.data:
        if desk.submit(form, lending.lend_as_file):
            return desk.go("handover", saying=_("Now download the file."))
    elif link := desk.submit(form, lending.make_link, base=own_base(desk.request)):
        again = _("The link was made, and cannot be shown again. If you lack it, make another.")
        return shown_once(_page(desk, form, secret=link), again)
    return _page(desk, form)


def _page(desk: Desk, form: BaseForm, **context: Any) -> HttpResponse:
    stay = stay_of(desk.tournament)
    return desk.page(
        "lent" if stay.away else "lend",
        form,
        stay=stay,
        offered=handover_of(desk.tournament, State.OFFERED),
        has_links=may_be_called(own_base(desk.request)),
        has_file=stay.away and _has_file(stay.away),
        **{"returning": ReturnForm()} | context,
    )


def _has_file(handover: Handover) -> bool:
    return not handover.link_digest and lending.is_unopened(handover)


@require_POST
@for_organizers
def withdraw(desk: Desk) -> HttpResponse:
    if desk.press(lending.withdraw_link):
        return desk.go("handover", saying=_("The link no longer works."))
    return desk.go("handover")


@require_POST
@for_organizers
def reclaim(desk: Desk) -> HttpResponse:
    if not desk.do(lending.reclaim):
        return not_needed(desk.request, _("The event is back already."), "desk", desk.tournament.pk)
    return _back(desk, _("The event is back, as last received. The laptop's key is revoked."))


def _back(desk: Desk, saying: str) -> HttpResponse:
    return desk.go("handover-players" if with_questions(desk.tournament) else "desk", saying=saying)


@takes_upload(event_file.MAX_BYTES)
@for_organizers
def upload(desk: Desk) -> HttpResponse:
    if desk.data is None:
        return desk.go("handover")
    form = ReturnForm(desk.data, desk.request.FILES)
    if desk.submit(form, receiving.receive_file):
        return _back(desk, _("The event is back, with all that was played on the laptop."))
    if (problem := problem_of(form)) and problem.details.get("cause") == "older":
        form.offer_to_replace()
    return _page(desk, LendForm(), returning=form, status=status_of(form))


@takes_long
@require_safe
def event_as_file(request: HttpRequest, tournament_id: str) -> FileResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    if not ((handover := handover_of(tournament, State.AWAY)) and _has_file(handover)):
        raise Conflict(_("There is no file waiting for a laptop."))
    name = _("%(name)s for the laptop") % {"name": tournament.name[:60]}
    return download(name, "json", partial(lending.write_event, handover, own_base(request)))


@for_organizers
def players(desk: Desk) -> HttpResponse:
    if not (handover := with_questions(desk.tournament)):
        return desk.go()
    form = PlayersForm(desk.data, questions.questions_of(handover))
    if form.is_valid():
        with attempt(form):
            desk.do(questions.answer, answers=form.answers)
            return _back(desk, _("The players were saved."))
    return desk.page("hall_players", form)


@require_safe
@never_cache
def link_page(request: HttpRequest, secret: str) -> HttpResponse:
    """For whoever opens the link in a browser. Looking spends nothing."""
    lending.check_unused(handover := lending.with_link(secret))
    link = own_base(request) + request.path
    return page(request, "tournaments/handover/link", event=handover.tournament, link=link)
