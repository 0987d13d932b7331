"""Sharing the standings."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from scoring.views.public import live_page
from tournaments.access import tournament_for
from tournaments.models import Tournament
from tournaments.presenters.sharing import Summary
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.snapshot import Snapshot
from tournaments.views import links
from tournaments.views.public import any_result, public_page


def _text(request: HttpRequest, tournament: Tournament) -> str:
    link = links.event_link(request, "tournament", tournament)
    return Summary(public_snapshot(tournament)).text(links.remark_on(link), str(link))


def share(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        return {
            "link": links.event_link(request, "about", tournament),
            "text": _text(request, tournament),
            "has_clubs": bool(snapshot.facts(snapshot.current).clubs),
        }

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "share", context_of, links.stamp_of(request, "about"))


def as_text(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    render, kind = partial(_text, request, tournament), "text/plain; charset=utf-8"
    stamp_of = partial(any_result, also=links.stamp_of(request, "tournament"))
    return live_page(request, tournament, stamp_of, render=render, content_type=kind)


def as_picture(request: HttpRequest, tournament_id: str, preview: bool = False) -> HttpResponse:
    def render() -> bytes:
        # Imported here because most workers never need Pillow.
        from tournaments.presenters.picture import standings_picture

        return standings_picture(Summary(public_snapshot(tournament)), preview=preview)

    tournament = tournament_for(request.user, tournament_id)
    return live_page(request, tournament, any_result, render=render, content_type="image/png")
