"""My page: a player picks their name once, and the phone remembers."""

from typing import Any

from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.models import Seat
from scoring.names import fold
from scoring.views.phones import PLAYER_COOKIE, phone_of, remember
from tournaments.access import tournament_for
from tournaments.models import MatchGame
from tournaments.presenters.player_page import PlayerPage
from tournaments.queries.public_snapshot import PublicSnapshot
from tournaments.queries.sides import entrant_of
from tournaments.views.public import public_page


@require_safe
@never_cache
def me(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    who = phone_of(request).player
    if who and entrant_of(tournament, who):
        return redirect("player", tournament.pk, who)
    return redirect("pick-name", tournament.pk)


def pick_name(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: PublicSnapshot) -> dict[str, Any]:
        sat = Q(pk__in=Seat.objects.filter(game__host=tournament.pk).values("player"))
        players = tournament.club.players.filter(
            sat | Q(pk__in=tournament.members.values("player"))
        )
        named = set(tournament.members.values_list("entrant", flat=True))
        names = list(players.values_list("pk", "name", "nickname"))
        names += [(e.pk, e.name, "") for e in snapshot.entrants.values() if e.pk not in named]
        return {"tab": "me", "names": sorted(names, key=lambda each: fold(each[1]))}

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "pick_name", context_of)


@require_safe
@never_cache
def i_am(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    """A plain link, because a cached page has no token with which to send a form."""
    tournament = tournament_for(request.user, tournament_id)
    if not entrant_of(tournament, who):
        raise not_found()
    return remember(redirect("player", tournament.pk, who), PLAYER_COOKIE, who)


def player_page(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    if not (entrant_id := entrant_of(tournament, who)):
        raise not_found()

    def context_of(snapshot: PublicSnapshot) -> dict[str, Any]:
        if entrant_id not in snapshot.entrants:
            raise not_found()
        player = tournament.club.players.filter(pk=who).first()
        mine = PlayerPage(snapshot, snapshot.entrants[entrant_id], player)
        return {"tab": "me", "me": mine, "round": mine.round}

    # Hands at other tables leave this page as it is.
    games = MatchGame.objects.filter(match__appearances__entrant=entrant_id)
    hands = games.aggregate(revisions=Sum("game__revision"))["revisions"]
    return public_page(request, tournament, "player", context_of, also=str(hands))
