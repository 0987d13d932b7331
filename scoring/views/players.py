from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.access import account_of, club_for, fetch
from scoring.forms.clubs import PasteForm, PlayerForm
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Role
from scoring.services import players
from scoring.services.pasted_players import PastedPlayers, paste_players
from scoring.views.clubs import members_page
from scoring.views.merged import to_kept_player
from scoring.views.pages import done
from scoring.views.undoing import undo_url


def roster(request: HttpRequest, club_id: str) -> HttpResponse:
    data, pasting = posted(request), "text" in request.POST
    club = club_for(request.user, club_id, Role.VIEWER if data is None else Role.SECRETARY)
    form, paste = PlayerForm(None if pasting else data), PasteForm(data if pasting else None)
    if player := submit(form, players.add_player, club=club, user=request.user, asking=True):
        added = _("%(name)s is on the list.") % {"name": player}
        return done(request, added, f"{request.path}?more=1")
    read = submit(paste, paste_players, club=club, user=request.user, answers=request.POST)
    if read and read.saved:
        return done(request, _tell_pasted(read), request.path)
    if "more" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    found = players.search_players(club=club, text=request.GET.get("search", ""))
    status = status_of(paste if pasting else form)
    shown: dict[str, Any] = {
        "paste": paste,
        "read": read,
        "players": found,
        "licensed": club.keeps_licences(),
    }
    return members_page(request, club, "players", form, status=status, **shown)


def _tell_pasted(read: PastedPlayers) -> str:
    added, known = len(read.added), read.known
    new = ngettext("%(count)d player added.", "%(count)d players added.", added)
    old = ngettext(
        "%(count)d was on the list already.", "%(count)d were on the list already.", known
    )
    return " ".join(words % {"count": n} for words, n in ((new, added), (old, known)) if n)


def edit_player(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.SECRETARY), account_of(request.user)
    if moved := to_kept_player(request, club):
        return moved
    player = fetch(club.players.all(), pk=player_id)
    form = PlayerForm(posted(request), initial=vars(player) | {"name": player.own_name})
    if "delete" in request.POST:
        with attempt(form):
            change = players.delete_player(club=club, user=user, player_id=player.pk)
            deleted = _("%(name)s is off the list.") % {"name": player}
            return done(request, deleted, "club-players", club.pk, undo=undo_url(change))
    elif submit(
        form, players.rename_player, club=club, user=user, player_id=player.pk, asking=True
    ):
        return done(request, _("Saved."), "club-players", club.pk)
    shown = {"unused": players.can_be_deleted(player), "licensed": club.keeps_licences()}
    return members_page(request, club, "player", form, player=player, **shown)
