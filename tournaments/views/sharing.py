"""Sharing the standings."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from scoring.views.public import cached_page
from tournaments.access import tournament_for
from tournaments.presenters.sharing import Summary
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.snapshot import Snapshot
from tournaments.views.links import base_of
from tournaments.views.public import public_page


def _text(request: HttpRequest, snapshot: Snapshot) -> str:
    return Summary(snapshot).text(base_of(request) + snapshot.tournament.get_absolute_url())


def share(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        return {
            "text": _text(request, snapshot),
            "has_clubs": bool(snapshot.facts(snapshot.current).clubs),
        }

    return public_page(request, tournament_for(request.user, tournament_id), "share", context_of)


def as_text(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    return cached_page(
        request,
        stamp=tournament.stamp,
        render=lambda: _text(request, public_snapshot(tournament)),
        content_type="text/plain; charset=utf-8",
    )


def as_picture(request: HttpRequest, tournament_id: str, preview: bool = False) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    return cached_page(
        request,
        stamp=tournament.stamp,
        render=lambda: Summary(public_snapshot(tournament)).picture(preview=preview),
        content_type="image/png",
    )
