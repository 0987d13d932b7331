"""What players see: the same for every visitor, and rendered once for each change."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from scoring.queries.history import corrections_in, tell_correction
from scoring.views.public import Choices, any_write, live_page, live_template
from tournaments.access import tournament_for
from tournaments.models import Tournament
from tournaments.presenters.as_of import as_of
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.qualifying import who_passes
from tournaments.presenters.standings import SORTS, club_table, standings_tables
from tournaments.queries.public_snapshot import PublicSnapshot, public_snapshot
from tournaments.queries.rounds import MatchCard, round_context, round_numbered, stage_numbered
from tournaments.queries.schedule import round_on_show
from tournaments.queries.snapshot import Snapshot
from tournaments.views.links import preview_base

Context = dict[str, Any]
Stamp = Callable[[Tournament], str]


def any_result(tournament: Tournament, also: Stamp | None = None) -> str:
    """The stamp of a tournament's page. The round that a league shows changes with the day."""
    moment = f"{tournament.club.day_of()}{tournament.quiet_minutes}"
    return f"{tournament.stamp}{moment}{also(tournament) if also else ''}"


def public_page(
    request: HttpRequest,
    tournament: Tournament,
    name: str,
    context_of: Callable[[PublicSnapshot], Context],
    also: Stamp | None = None,
) -> HttpResponse:
    """`also` gives whatever else, beside the tournament's stamp, must renew the page."""
    template, stamp_of = f"tournaments/public/{name}", partial(any_result, also=also)
    framed = partial(_framed, request, tournament, context_of)
    return live_template(request, template, tournament, stamp_of, framed)


def _framed(
    request: HttpRequest, tournament: Tournament, context_of: Callable[[PublicSnapshot], Context]
) -> Context:
    snapshot = public_snapshot(tournament)
    base = preview_base(request, tournament)
    return {"tournament": tournament, "snapshot": snapshot, "base": base} | context_of(snapshot)


def standings(request: HttpRequest, tournament_id: str, stage: int | None = None) -> HttpResponse:
    sort = request.GET.get("sort", "")
    sort = sort if sort in SORTS else ""
    lists = Choices(request, "clubs-")

    def context_of(snapshot: PublicSnapshot) -> Context:
        named = stage_numbered(snapshot, stage)
        shown, tables = named or snapshot.current, standings_tables(snapshot, named, sort)
        return {
            "tab": "standings",
            "stage": shown,
            "standings": tables,
            "as_of": as_of(snapshot, tables.stage),
            "passing": who_passes(snapshot, tables.stage),
            "moves": snapshot.moves_in(tables.stage),
            "bracket": bracket_parts(snapshot, shown),
            "clubs": club_table(snapshot, shown),
            "sort": sort,
            "lists": lists,
            "round": round_on_show(snapshot),
        }

    def render() -> str:
        context = _framed(request, tournament, context_of)
        return render_to_string("tournaments/public/standings.html", context)

    tournament = tournament_for(request.user, tournament_id)
    return live_page(request, tournament, any_result, render=render, variant=sort, lists=lists)


def round_page(request: HttpRequest, tournament_id: str, number: int | None = None) -> HttpResponse:
    """With no number it is the round in play, and moves on with the tournament."""

    def context_of(snapshot: Snapshot) -> Context:
        round = round_on_show(snapshot) if number is None else round_numbered(snapshot, number)
        context = round_context(snapshot, round)
        return context | {"tab": "rounds", "cards": _with_corrections(context.get("matches", []))}

    tournament = tournament_for(request.user, tournament_id)
    # It shows games under way, and each hand renews the club's stamp.
    return public_page(request, tournament, "round", context_of, also=any_write)


def _with_corrections(cards: list[MatchCard]) -> Iterator[tuple[MatchCard, list[tuple[int, str]]]]:
    """Each match, with the number of each game that was corrected, and from what to what."""
    changes = corrections_in(game for card in cards for game in card.games)
    for card in cards:
        told = (tell_correction(game, changes.get(game.pk, []), card.names) for game in card.games)
        yield card, [(number, words) for number, words in enumerate(told, 1) if words]
