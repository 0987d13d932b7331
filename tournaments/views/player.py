"""My page: a player picks their name once, and the phone remembers."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.errors import NotFound
from scoring.models import Seat
from scoring.names import fold, joined_names, loose
from scoring.queries.merges import merged_into
from scoring.views.merged import to_kept_player
from scoring.views.phones import PLAYER_COOKIE, phone_of, remember
from scoring.views.public import live_page
from tournaments.access import tournament_for
from tournaments.models import Tournament
from tournaments.presenters.player_page import PlayerPage
from tournaments.queries.played import match_versions
from tournaments.queries.public_snapshot import PublicSnapshot, public_snapshot
from tournaments.queries.sides import entrant_of
from tournaments.views.links import preview_base
from tournaments.views.player_html import player_html
from tournaments.views.public import any_result, public_page


class Choice(NamedTuple):
    who: str
    name: str
    nickname: str
    entrant: str
    # Their entrant's; 0 for one who only sat in.
    number: int

    @property
    def initial(self) -> str:
        letter = loose(self.name)[:1].upper()
        return letter if letter.isalpha() else "#"

    @property
    def company(self) -> str:
        """Their partner, or their entrant's own name: it tells like names apart."""
        players = self.entrant.split(" / ")
        if self.name not in players:
            return self.entrant
        partners = joined_names(each for each in players if each != self.name)
        return partners and _("with %(partner)s") % {"partner": partners}


@require_safe
@never_cache
def me(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    who = phone_of(request).player
    if who and entrant_of(tournament, now := merged_into(tournament.club, who)):
        # The id stays as it is, so the phone is theirs again if the merge is undone. It is set
        # again because 0.1.0's cookie was hidden from scripts.
        return remember(redirect("player", tournament.pk, now), PLAYER_COOKIE, who)
    return redirect("pick-name", tournament.pk)


def pick_name(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: PublicSnapshot) -> dict[str, Any]:
        sat = Q(pk__in=Seat.objects.filter(game__host=tournament.pk).values("player"))
        players = tournament.club.players.filter(
            sat | Q(pk__in=tournament.members.values("player"))
        )
        entrants, members = snapshot.entrants, snapshot.members
        plays_for = {who: (e.name, e.number) for e in entrants.values() for who in members[e.pk]}
        names = [
            # A namesake's name may hold their nickname already.
            Choice(pk, name, "" if f"({also})" in name else also, *plays_for.get(pk, ("", 0)))
            for pk, name, also in players.values_list("pk", "name", "nickname")
        ]
        names += [
            Choice(e.pk, e.name, "", "", e.number) for e in entrants.values() if not members[e.pk]
        ]
        return {"tab": "me", "names": sorted(names, key=lambda n: (n.initial, fold(n.name)))}

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "pick_name", context_of)


@require_safe
@never_cache
def i_am(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    """A plain link, because a cached page has no token with which to send a form."""
    tournament = tournament_for(request.user, tournament_id)
    if not entrant_of(tournament, now := merged_into(tournament.club, who)):
        raise not_found()
    return remember(redirect("player", tournament.pk, now), PLAYER_COOKIE, who)


def player_page(request: HttpRequest, tournament_id: str, who: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    # A league's player has no table to find: the team's page says when and where.
    if tournament.league_id and (
        entrant := entrant_of(tournament, merged_into(tournament.club, who))
    ):
        team = tournament.entrants.get(pk=entrant).team_id or entrant
        return redirect("league-team", tournament.league_id, team)
    try:
        return _page_of(who, request, tournament)
    except NotFound:
        if moved := to_kept_player(request, tournament.club):
            return moved
        raise


def _page_of(who: str, request: HttpRequest, tournament: Tournament) -> HttpResponse:
    snapshot = public_snapshot(tournament)
    entrant, player = snapshot.people.get(who) or (
        entrant_of(tournament, who),
        tournament.club.players.filter(pk=who).first(),
    )
    if entrant is None or entrant not in snapshot.entrants:
        raise not_found()
    matches = [match.id for match in snapshot.matches_by_entrant[entrant]]

    def render() -> str:
        played = snapshot.played.of(tournament, matches)
        me = PlayerPage(snapshot, snapshot.entrants[entrant], player, played)
        return player_html(me, preview_base(request, tournament))

    stamp_of = partial(any_result, also=partial(_hands_in, matches))
    return live_page(request, tournament, stamp_of, partial(_page_of, who), render=render)


def _hands_in(matches: list[str], tournament: Tournament) -> str:
    """Hands at other tables leave a player's page as it is."""
    return str([*map(match_versions(tournament).get, matches)])
