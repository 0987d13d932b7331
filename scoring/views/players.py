from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.access import account_of, club_for, fetch
from scoring.forms.clubs import PasteForm, PlayerForm
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Player, Role
from scoring.services import players
from scoring.views.clubs import members_page
from scoring.views.merged import to_kept_player
from scoring.views.pages import done
from scoring.views.undoing import undo_url


def roster(request: HttpRequest, club_id: str) -> HttpResponse:
    data, pasting = posted(request), "text" in request.POST
    club = club_for(request.user, club_id, Role.VIEWER if data is None else Role.SECRETARY)
    form, paste = PlayerForm(None if pasting else data), PasteForm(data if pasting else None)
    if player := submit(form, players.add_player, club=club, user=request.user):
        added = _("%(name)s is on the list.") % {"name": player}
        return done(request, added, f"{request.path}?more=1")
    if pasted := submit(paste, players.paste_players, club=club, user=request.user):
        return done(request, _tell_pasted(*pasted), request.path)
    if "more" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    found = players.search_players(club=club, text=request.GET.get("search", ""))
    status = status_of(paste if pasting else form)
    return members_page(request, club, "players", form, status=status, paste=paste, players=found)


def _tell_pasted(added: list[Player], known: list[Player]) -> str:
    new = ngettext("%(count)d player added.", "%(count)d players added.", len(added))
    old = ngettext(
        "%(count)d was on the list already.", "%(count)d were on the list already.", len(known)
    )
    return " ".join(
        words % {"count": len(group)} for words, group in ((new, added), (old, known)) if group
    )


def edit_player(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.SECRETARY), account_of(request.user)
    if moved := to_kept_player(request, club):
        return moved
    player = fetch(club.players.all(), pk=player_id)
    form = PlayerForm(posted(request), initial=vars(player))
    if "delete" in request.POST:
        with attempt(form):
            change = players.delete_player(club=club, user=user, player_id=player.pk)
            deleted = _("%(name)s is off the list.") % {"name": player}
            return done(request, deleted, "club-players", club.pk, undo=undo_url(change))
    elif submit(form, players.rename_player, club=club, user=user, player_id=player.pk):
        return done(request, _("Saved."), "club-players", club.pk)
    unused = players.can_be_deleted(player)
    return members_page(request, club, "player", form, player=player, unused=unused)
