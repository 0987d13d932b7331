"""How am I doing? A player picks their name once, and the club then opens at their own page."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import club_for, not_found
from scoring.models import Club
from scoring.queries.merges import merged_into
from scoring.views.merged import to_kept_player
from scoring.views.phones import PLAYER_COOKIE, phone_of, remember
from scoring.views.public import live_template, records_now, takes_long
from tournaments.presenters.club_home import home_context
from tournaments.queries.cache import Cache
from tournaments.queries.records.names import players_on_show
from tournaments.queries.records.nights import open_night

# After each write the front asks once for every player's page.
_home_stamps: Cache[str] = Cache(kept=64)


def _to_front_page(club: Club) -> HttpResponse:
    """The anchor tells `club.js` not to send them here again."""
    return redirect(f"{club.get_absolute_url()}#everyone")


def _to_own_page(club: Club, who: str) -> HttpResponse | None:
    """The phone keeps the id that it was given, so it is theirs again if a merge is undone."""
    if not club.players.filter(pk=(now := merged_into(club, who))).exists():
        return None
    return remember(redirect("player-home", club.pk, now), PLAYER_COOKIE, who)


@require_safe
@never_cache
def me(request: HttpRequest, club_id: str) -> HttpResponse:
    club, who = club_for(request.user, club_id), phone_of(request).player
    return (_to_own_page(club, who) if who else None) or _to_front_page(club)


@require_safe
@never_cache
def i_am(request: HttpRequest, club_id: str, who: str) -> HttpResponse:
    """A plain link, because a cached page has no token with which to send a form."""
    if not (response := _to_own_page(club_for(request.user, club_id), who)):
        raise not_found()
    return response


@require_safe
@never_cache
def nobody(request: HttpRequest, club_id: str) -> HttpResponse:
    response = _to_front_page(club_for(request.user, club_id))
    response.delete_cookie(PLAYER_COOKIE, samesite="Lax")
    return response


def pick_name(request: HttpRequest, club_id: str) -> HttpResponse:
    def context_of() -> dict[str, Any]:
        return {"club": club, "players": players_on_show(club)}

    club = club_for(request.user, club_id)
    return live_template(request, "tournaments/records/pick_name", club, records_now, context_of)


@takes_long
def player_home(request: HttpRequest, club_id: str, who: str) -> HttpResponse:
    club = club_for(request.user, club_id)
    if moved := to_kept_player(request, club):
        return moved
    context_of = partial(home_context, club, who)
    return live_template(request, "tournaments/records/home", club, _home_stamp, context_of)


def _home_stamp(club: Club) -> str:
    """A hall's hands leave it alone; but seating a night, like a hand, renews no records."""

    def read(_earlier: str | None) -> str:
        return records_now(club) + (club.stamp if open_night(club) else "")

    return _home_stamps.get(club.pk, club.stamp + records_now(club), read)
