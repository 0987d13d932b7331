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
from tournaments.models import Appearance, Entrant, MatchGame, Tournament
from tournaments.personal import Personal
from tournaments.public_book import SharedBook
from tournaments.views.public import public_page


def _entrant_of(tournament: Tournament, who: str) -> str | None:
    """`who` is a player's id, or an entrant's. One who has no entrant in play may stand in."""
    found = tournament.entrants.filter(Q(pk=who) | Q(members__player=who))
    own, status = found.values_list("pk", "status").first() or (None, None)
    if status == Entrant.Status.PLAYING:
        return own
    return _stand_ins(tournament).get(who, own) or _once_played_for(tournament, who)


def _once_played_for(tournament: Tournament, player: str) -> str | None:
    """One who was replaced for good keeps their page."""
    links = MatchGame.objects.filter(match__tournament=tournament, game__seats__player=player)
    if not (link := links.order_by("match__round__number").last()):
        return None
    side = Seat.objects.get(game=link.game_id, player=player).side
    places = Appearance.objects.filter(match=link.match_id, side=side)
    # Where partners rotate, the other entrant of that side has its own player there.
    places = places.exclude(entrant__members__player__seats__game=link.game_id) or places
    return next((place.entrant_id for place in places), None)


def _stand_ins(tournament: Tournament) -> dict[str, str]:
    """For each player in a line-up, the entrant of their latest."""
    places = Appearance.objects.filter(round__tournament=tournament, lineup__isnull=False)
    lineups = places.order_by("round__number").values_list("entrant", "lineup")
    return {player: entrant for entrant, lineup in lineups for player in lineup or ()}


@require_safe
@never_cache
def me(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    who = phone_of(request).player
    if who and _entrant_of(tournament, who):
        return redirect("player", tournament.pk, who)
    return redirect("pick-name", tournament.pk)


def pick_name(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(book: SharedBook) -> dict[str, Any]:
        players = tournament.club.players.filter(
            Q(pk__in=tournament.members.values("player")) | Q(pk__in=_stand_ins(tournament))
        )
        named = set(tournament.members.values_list("entrant", flat=True))
        names = list(players.values_list("pk", "name", "nickname"))
        names += [(e.pk, e.name, "") for e in book.entrants.values() if e.pk not in named]
        return {"tab": "me", "names": sorted(names, key=lambda each: fold(each[1]))}

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "pick_name", context_of)


@require_safe
@never_cache
def i_am(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    """A plain link, because a cached page has no token with which to send a form."""
    tournament = tournament_for(request.user, tournament_id)
    if not _entrant_of(tournament, who):
        raise not_found()
    return remember(redirect("player", tournament.pk, who), PLAYER_COOKIE, who)


def player_page(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    if not (entrant_id := _entrant_of(tournament, who)):
        raise not_found()

    def context_of(book: SharedBook) -> dict[str, Any]:
        if entrant_id not in book.entrants:
            raise not_found()
        player = tournament.club.players.filter(pk=who).first()
        mine = Personal(book, book.entrants[entrant_id], player)
        return {"tab": "me", "me": mine, "round": mine.round}

    # Hands at other tables leave this page as it is.
    games = MatchGame.objects.filter(match__appearances__entrant=entrant_id)
    hands = games.aggregate(revisions=Sum("game__revision"))["revisions"]
    return public_page(request, tournament, "player", context_of, also=str(hands))
