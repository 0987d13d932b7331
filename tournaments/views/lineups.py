from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.forms.refusals import attempt, status_of
from scoring.models import Role
from tournaments.access import match_for
from tournaments.forms.lineups import LineupForm
from tournaments.services.entrants.lineups import set_lineup
from tournaments.views.common import desk_page, member


def lineups(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    sent = request.POST.get("entrant")
    forms = [
        LineupForm(request.POST if appearance.entrant_id == sent else None, match, appearance)
        for appearance in match.appearances.select_related("entrant")
    ]
    form = next((form for form in forms if form.is_bound), None)
    if form and form.is_valid():
        with attempt(form):
            if form.agrees_to(match.tournament.club, form.players()):
                set_lineup(
                    match=match,
                    user=member(request),
                    entrant_id=form.entrant.pk,
                    players=form.players(),
                )
                messages.success(request, _("The line-up is saved."))
                return redirect("lineups", match.pk)
    status = status_of(form) if form else 200
    return desk_page(request, match.tournament, "lineups", status, match=match, forms=forms)
