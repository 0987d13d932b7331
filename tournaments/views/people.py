from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for, fetch
from scoring.forms.refusals import attempt, posted
from scoring.models import Role
from scoring.views.pages import done, page
from tournaments.forms.imports import MergeForm
from tournaments.services.club import anonymity, merging


def identity(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    """Merging and anonymizing."""
    club, user = club_for(request.user, club_id, Role.ORGANIZER), account_of(request.user)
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
        said = _("Their games are now those of %(name)s.") % {"name": now}
        return done(request, said, "club-players", club.pk)
    return page(request, "tournaments/club/identity", form, club=club, player=player)
