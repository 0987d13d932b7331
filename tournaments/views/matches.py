"""One match at the desk: entering, correcting and clearing its games' results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.forms.refusals import attempt, status_of
from scoring.models import Role
from tournaments.access import match_for
from tournaments.forms.results import ResultForm
from tournaments.models import Match
from tournaments.queries.sides import side_names
from tournaments.services.core.games import links_of
from tournaments.views.common import desk_page, member, to_desk
from tournaments.wording import game_label


def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    names, links = side_names(match), links_of(match)
    sent = request.POST.get("game")
    forms = [ResultForm(request.POST if k.game_id == sent else None, k.game, names) for k in links]
    form = next((form for form in forms if form.is_bound), None)
    if sent and form is None:
        raise Conflict(_("That game is no longer part of this match. Go back and reload the page."))
    if form and form.is_valid():
        with attempt(form):
            if game := form.save(member(request)):
                return _go_on(request, match, names, game.finished)
    labels = [game_label(match.round, match.table, match.key, k.board, k.number) for k in links]
    return desk_page(
        request,
        match.tournament,
        "match",
        status_of(form) if form else 200,
        match=match,
        names=names,
        games=list(zip(labels, forms, strict=True)),
    )


def _go_on(request: HttpRequest, match: Match, names: list[str], has_result: bool) -> HttpResponse:
    if has_result:
        message = _("Saved: %(first)s against %(second)s.")
    else:
        message = _("Cleared: %(first)s against %(second)s.")
    messages.success(request, message % {"first": names[0], "second": names[1]})
    if has_result and Match.objects.filter(pk=match.pk, finished=False).exists():
        return redirect("match", match.pk)
    return to_desk(match.tournament, match.round.number)
