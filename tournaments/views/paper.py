"""Pages to print, in black and white, on A4 or Letter."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.models import Entrant, Hall, Round, Stage
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.print_layout import bracket_pieces, cross_tables
from tournaments.presenters.regulations import regulations
from tournaments.presenters.standings import standings_tables
from tournaments.queries import history, schedule
from tournaments.queries.final_places import overall
from tournaments.queries.prizes import PrizeList
from tournaments.queries.rounds import match_cards, pauses_in, round_numbered, stage_numbered
from tournaments.queries.seats import Board, by_name, tables_in
from tournaments.queries.snapshot import Snapshot
from tournaments.views import links
from tournaments.views.common import desk_page, whole
from tournaments.wording import format_label, game_label

Context = dict[str, Any]
# Half a page holds this many hands; a whole one, that many.
FEW_HANDS, MANY_HANDS = 12, 28
# The target that few hands nearly always reach, by set.
SHORT_GAME = {9: 200, 6: 100}
PODIUM = 3


@dataclass(frozen=True)
class Order:
    request: HttpRequest
    snapshot: Snapshot

    @property
    def round(self) -> Round:
        number = whole(self.request.GET.get("round"))
        round = round_numbered(self.snapshot, number) if number else None
        if round := round or schedule.round_on_show(self.snapshot):
            return round
        raise not_found()

    @property
    def named_stage(self) -> Stage | None:
        return stage_numbered(self.snapshot, whole(self.request.GET.get("stage")))

    @property
    def stage(self) -> Stage:
        return self.named_stage or self.snapshot.current

    def hands(self, target: int) -> range:
        short = target <= SHORT_GAME[self.snapshot.tournament.rules["set"]]
        return range(1, (FEW_HANDS if short else MANY_HANDS) + 1)


def _games_at(table: Board) -> list[tuple[int, int]]:
    """The board and number of each game that needs a sheet."""
    round = table.match.round
    if table.deciding:
        return [(round.boards + 1, 1)]
    return [(table.board, number) for number in range(1, round.best_of + 1)]


def _sheets(order: Order) -> Context:
    round = order.round
    tables = tables_in(order.snapshot, round)
    tables = [table for table in tables if not table.finished] or tables
    if only := whole(order.request.GET.get("table")):
        tables = [table for table in tables if table.number == only]
    linked = any(table.link and not table.finished for table in tables)
    base = links.base_to_print(order.request, order.snapshot.tournament) if linked else ""
    sheets = [
        {
            "table": table,
            "label": game_label(round, None, table.match.meeting.key, board, number),
            "qr": links.qr_svg(base + table.link) if table.link and not table.finished else "",
        }
        for table in tables
        for board, number in _games_at(table)
    ]
    hands = order.hands(round.target)
    return {"sheets": sheets, "target": round.target, "hands": hands, "base": base}


def _blank(order: Order) -> Context:
    target = order.snapshot.current.usual_terms(order.snapshot.tournament).target
    hands = order.hands(target)
    return {
        "sheets": [{}] * (2 if len(hands) == FEW_HANDS else 1),
        "target": target,
        "hands": hands,
    }


def _seating(order: Order) -> Context:
    snapshot, round = order.snapshot, order.round
    tables = tables_in(snapshot, round)
    return {
        "round": round,
        "tables": tables,
        "places": by_name(snapshot, round, tables),
        "pauses": pauses_in(snapshot, round),
    }


def _standings(order: Order) -> Context:
    return {"standings": standings_tables(order.snapshot, order.named_stage)}


def _cross(order: Order) -> Context:
    by_opponent = order.stage.format.meets_all
    return {"crosses": list(cross_tables(order.snapshot, order.stage)), "by_opponent": by_opponent}


def _bracket(order: Order) -> Context:
    pieces = bracket_pieces(bracket_parts(order.snapshot, order.stage))
    return {"bracket": [("", piece) for piece in pieces]}


def _rules(order: Order) -> Context:
    return {"sections": regulations(order.snapshot)}


def _poster(order: Order) -> Context:
    tournament = order.snapshot.tournament
    base, hall = links.base_to_print(order.request, tournament), Hall.of(tournament)
    url = links.join_url(base, tournament)
    codes = {"qr": links.qr_svg(url), "wifi_qr": links.wifi_qr_svg(hall)}
    return {"url": url, "hall": hall, "base": base, **codes}


def _placed(snapshot: Snapshot, down_to: float) -> list[tuple[int, Entrant]]:
    rows = (row for row in overall(snapshot) if row.decided and row.place <= down_to)
    return [(row.place, snapshot.entrants[row.entrant]) for row in rows]


def _certificates(order: Order) -> Context:
    players = order.snapshot.tournament.player_names()
    placed = _placed(order.snapshot, math.inf if "all" in order.request.GET else PODIUM)
    return {"awards": [(place, e, players[e.pk] if e.own_name else []) for place, e in placed]}


def _report(order: Order) -> Context:
    snapshot = order.snapshot
    corrections = history.changes_of(snapshot.tournament, "corrections").reverse()
    substitutions = history.changes_of(snapshot.tournament, "substitutions").reverse()
    return {
        "announcement": (prize_list := PrizeList(snapshot)).announcement,
        "prize_list": prize_list,
        "podium": _placed(snapshot, PODIUM) if snapshot.tournament.finished else [],
        "stages": [
            (format_label(stage.format), standings_tables(snapshot, stage))
            for stage in reversed(snapshot.begun_stages)
        ],
        "sections": regulations(snapshot),
        "rounds": [(r, match_cards(snapshot, r), pauses_in(snapshot, r)) for r in snapshot.rounds],
        "penalties": [
            (penalty, snapshot.name([penalty.entrant_id])) for penalty in snapshot.penalties
        ],
        "substitutions": history.entries(snapshot, substitutions),
        "corrections": history.entries(snapshot, corrections),
    }


# By the name in the address: title, template, and what it shows.
PAPERS: dict[str, tuple[object, str, Callable[[Order], Context]]] = {
    "sheets": (_("Score sheets"), "sheets", _sheets),
    "blank": (_("Blank score sheets"), "sheets", _blank),
    "by-name": (_("Seating by name"), "by_name", _seating),
    "by-table": (_("Seating by table"), "by_table", _seating),
    "standings": (_("Standings"), "standings", _standings),
    "cross": (_("Cross table"), "cross", _cross),
    "bracket": (_("Bracket"), "bracket", _bracket),
    "rules": (_("House rules"), "rules", _rules),
    "poster": (_("Poster"), "poster", _poster),
    "report": (_("The report"), "report", _report),
    "certificates": (_("Certificates"), "certificates", _certificates),
}


@require_safe
def index(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    snapshot = Snapshot(tournament)
    context = {"snapshot": snapshot, "round": schedule.round_on_show(snapshot)}
    return desk_page(request, tournament, "paper", 200, **context)


@require_safe
@never_cache
def print_page(request: HttpRequest, tournament_id: str, paper: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    if paper not in PAPERS:
        raise not_found()
    title, template, context_of = PAPERS[paper]
    snapshot = Snapshot(tournament)
    context = {"tournament": tournament, "snapshot": snapshot, "title": title}
    context |= context_of(Order(request, snapshot))
    context["unreachable"] = links.is_local(str(context.get("base", "")))
    return render(request, f"tournaments/paper/{template}.html", context)
