from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.access import account_of, club_for, fetch
from scoring.forms.clubs import PasteForm, PlayerForm
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Player, Role
from scoring.services import players
from scoring.views.clubs import members_page


def roster(request: HttpRequest, club_id: str) -> HttpResponse:
    data = posted(request)
    club = club_for(request.user, club_id, Role.VIEWER if data is None else Role.SECRETARY)
    user = account_of(request.user)
    pasting = "text" in request.POST
    form = PlayerForm(None if pasting else data)
    paste = PasteForm(data if pasting else None)
    if form.is_valid():
        with attempt(form):
            player = players.add_player(club=club, user=user, **form.cleaned_data)
            messages.success(request, _("%(name)s is on the list.") % {"name": player})
            return redirect(reverse("club-players", args=[club.pk], query={"more": 1}))
    if paste.is_valid():
        with attempt(paste):
            added, known = players.paste_players(club=club, user=user, **paste.cleaned_data)
            messages.success(request, _tell_pasted(added, known))
            return redirect("club-players", club.pk)
    if "more" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    found = players.search_players(club=club, text=request.GET.get("search", ""))
    status = status_of(paste if pasting else form)
    return members_page(request, club, "players", status, form=form, paste=paste, players=found)


def _tell_pasted(added: list[Player], known: list[Player]) -> str:
    new = ngettext("%(count)d player added.", "%(count)d players added.", len(added))
    old = ngettext(
        "%(count)d was on the list already.", "%(count)d were on the list already.", len(known)
    )
    return " ".join(
        words % {"count": len(group)} for words, group in ((new, added), (old, known)) if group
    )


def edit_player(request: HttpRequest, club_id: str, player_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    user = account_of(request.user)
    player = fetch(club.players.all(), pk=player_id)
    form = PlayerForm(posted(request), initial=vars(player))
    with attempt(form):
        if "delete" in request.POST:
            players.delete_player(club=club, user=user, player_id=player.pk)
            messages.success(request, _("%(name)s is off the list.") % {"name": player})
            return redirect("club-players", club.pk)
        if form.is_valid():
            players.rename_player(club=club, user=user, player_id=player.pk, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-players", club.pk)
    return members_page(request, club, "player", status_of(form), form=form, player=player)
