from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.access import club_for, fetch
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.forms.imports import MergeForm
from tournaments.services.club import anonymity, merging
from tournaments.views.common import member


def identity(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    """Merging and anonymizing."""
    club, user = club_for(request.user, club_id, Role.ORGANIZER), member(request)
    player = fetch(club.players.all(), pk=player_id)
    form, now = MergeForm(posted(request), club, player), None
    with attempt(form):
        if "anonymize" in request.POST:
            now = anonymity.anonymize_player(club=club, user=user, player_id=player.pk)
        elif form.is_valid():
            now = merging.merge_players(
                club=club, user=user, player_id=player.pk, into_id=form.cleaned_data["into"]
            )
    if now:
        messages.success(request, _("Their games are now those of %(name)s.") % {"name": now})
        return redirect("club-players", club.pk)
    context = {"club": club, "player": player, "form": form}
    return render(request, "tournaments/club/identity.html", context, status=status_of(form))
