from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for, fetch
from scoring.forms.refusals import attempt, posted
from scoring.models import Role
from scoring.views.merged import to_kept_player
from scoring.views.pages import done, page
from scoring.views.undoing import undo_url
from tournaments.forms.imports import MergeForm
from tournaments.services.club import anonymity, merging


def identity(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    """Merging. In 0.1.0 the form that anonymizes was sent here too."""
    if "anonymize" in request.POST:
        return anonymize(request, club_id, player_id)
    club, user = club_for(request.user, club_id, Role.ORGANIZER), account_of(request.user)
    if moved := to_kept_player(request, club):
        return moved
    player = fetch(club.players.all(), pk=player_id)
    form = MergeForm(posted(request), club, player)
    if form.is_valid():
        with attempt(form):
            change = merging.merge_players(
                club=club, user=user, player_id=player.pk, into_id=form.cleaned_data["into"]
            )
            said = _("The games of %(was)s are now those of %(name)s.") % change.values
            return done(request, said, "club-players", club.pk, undo=undo_url(change))
    return page(request, "tournaments/club/identity", form, club=club, player=player)


def anonymize(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.ORGANIZER), account_of(request.user)
    player = fetch(club.players.all(), pk=player_id)
    if "anonymize" in request.POST:
        now = anonymity.anonymize_player(club=club, user=user, player_id=player.pk)
        said = _("The name is erased. This player is now “%(name)s”.") % {"name": now}
        return done(request, said, "club-players", club.pk)
    erasure = anonymity.erasure_of(player)
    return page(request, "tournaments/club/anonymize", club=club, player=player, erasure=erasure)
