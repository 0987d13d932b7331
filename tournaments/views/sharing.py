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
from tournaments.views.links import base_of
from tournaments.views.public import any_result, public_page


def _text(request: HttpRequest, tournament: Tournament) -> str:
    url = base_of(request) + tournament.get_absolute_url()
    return Summary(public_snapshot(tournament)).text(url)


def share(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        has_clubs = bool(snapshot.facts(snapshot.current).clubs)
        return {"text": _text(request, snapshot.tournament), "has_clubs": has_clubs}

    return public_page(request, tournament_for(request.user, tournament_id), "share", context_of)


def as_text(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)
    render, kind = partial(_text, request, tournament), "text/plain; charset=utf-8"
    return live_page(request, tournament, any_result, render=render, content_type=kind)


def as_picture(request: HttpRequest, tournament_id: str, preview: bool = False) -> HttpResponse:
    def render() -> bytes:
        return Summary(public_snapshot(tournament)).picture(preview=preview)

    tournament = tournament_for(request.user, tournament_id)
    return live_page(request, tournament, any_result, render=render, content_type="image/png")
