"""What players see: the same for every visitor, and rendered once for each change."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from scoring.queries.history import corrections_in, tell_correction
from scoring.views.public import Choices, cached_page
from tournaments.access import tournament_for
from tournaments.models import Round, Tournament
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.standings import SORTS, club_table, standings_tables
from tournaments.queries import schedule
from tournaments.queries.polling import public_stamp
from tournaments.queries.public_snapshot import PublicSnapshot, public_snapshot
from tournaments.queries.rounds import (
    MatchCard,
    match_cards,
    notes_on,
    pauses_in,
    round_numbered,
    stage_numbered,
)
from tournaments.queries.snapshot import Snapshot
from tournaments.views.links import base_of

Context = dict[str, Any]


def public_page(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context_of: Callable[[PublicSnapshot], Context],
    *,
    variant: str = "",
    lists: Choices | None = None,
    each_hand: bool = False,
    also: str = "",
) -> HttpResponse:
    """A page that shows games under way follows the club's stamp, which `each_hand` renews.

    `also` is whatever else must renew the page when it changes.
    """

    def render() -> str:
        return _render(request, tournament, template, context_of)

    stamp = tournament.club.stamp if each_hand else tournament.stamp
    # A league's round in play changes with the day.
    also += str(tournament.club.day_of())
    return cached_page(request, stamp=stamp + also, render=render, variant=variant, lists=lists)


def _render(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context_of: Callable[[PublicSnapshot], Context],
) -> str:
    snapshot = public_snapshot(tournament)
    frame = {"tournament": tournament, "snapshot": snapshot, "base": base_of(request)}
    return render_to_string(f"tournaments/public/{template}.html", frame | context_of(snapshot))


def standings(request: HttpRequest, tournament_id: str, stage: int | None = None) -> HttpResponse:
    sort = request.GET.get("sort", "")
    sort = sort if sort in SORTS else ""
    lists = Choices(request, "clubs-")

    def context_of(snapshot: Snapshot) -> Context:
        named = stage_numbered(snapshot, stage)
        shown = named or snapshot.current
        return {
            "tab": "standings",
            "stage": shown,
            "standings": standings_tables(snapshot, named, sort),
            "bracket": bracket_parts(snapshot, shown),
            "clubs": club_table(snapshot, shown),
            "sort": sort,
            "lists": lists,
            "round": schedule.round_on_show(snapshot),
        }

    def render() -> str:
        return _render(
            request, tournament_for(request.user, tournament_id), "standings", context_of
        )

    stamp = public_stamp(tournament_id) or tournament_for(request.user, tournament_id).stamp
    return cached_page(request, stamp=stamp, render=render, variant=sort, lists=lists)


def round_page(request: HttpRequest, tournament_id: str, number: int | None = None) -> HttpResponse:
    """With no number it is the round in play, and moves on with the tournament."""

    def context_of(snapshot: Snapshot) -> Context:
        round = (
            schedule.round_on_show(snapshot) if number is None else round_numbered(snapshot, number)
        )
        context = round_context(snapshot, round)
        return context | {"tab": "rounds", "cards": _with_corrections(context.get("matches", []))}

    tournament = tournament_for(request.user, tournament_id)
    return public_page(request, tournament, "round", context_of, each_hand=True)


def _with_corrections(matches: list[MatchCard]) -> list[tuple[MatchCard, list[tuple[int, str]]]]:
    """Each match, with the number of each game that was corrected, and from what to what."""
    changes = corrections_in(game for match in matches for game in match.games)
    return [
        (
            match,
            [
                (number, told)
                for number, game in enumerate(match.games, 1)
                if (told := tell_correction(game, changes.get(game.pk, []), match.names))
            ],
        )
        for match in matches
    ]


def round_context(snapshot: Snapshot, round: Round | None) -> Context:
    if round is None:
        return {}
    return {
        "round": round,
        "matches": match_cards(snapshot, round),
        "pauses": pauses_in(snapshot, round),
        "notes": notes_on(snapshot, round),
    }
