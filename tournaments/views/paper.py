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
from tournaments.queries.prizes import Honours
from tournaments.queries.rounds import matches_in, pauses_in, round_numbered, stage_numbered
from tournaments.queries.seats import Table, by_name, tables_in
from tournaments.queries.snapshot import Book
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
    book: Book

    @property
    def round(self) -> Round:
        number = whole(self.request.GET.get("round"))
        round = round_numbered(self.book, number) if number else None
        if round := round or schedule.round_on_show(self.book):
            return round
        raise not_found()

    @property
    def named_stage(self) -> Stage | None:
        return stage_numbered(self.book, whole(self.request.GET.get("stage")))

    @property
    def stage(self) -> Stage:
        return self.named_stage or self.book.current

    def hands(self, target: int) -> range:
        short = target <= SHORT_GAME[self.book.tournament.rules["set"]]
        return range(1, (FEW_HANDS if short else MANY_HANDS) + 1)


def _games_at(table: Table) -> list[tuple[int, int]]:
    """The board and number of each game that needs a sheet."""
    round = table.bout.round
    if table.deciding:
        return [(round.boards + 1, 1)]
    return [(table.board, number) for number in range(1, round.best_of + 1)]


def _sheets(order: Order) -> Context:
    round = order.round
    tables = tables_in(order.book, round)
    tables = [table for table in tables if not table.finished] or tables
    if only := whole(order.request.GET.get("table")):
        tables = [table for table in tables if table.number == only]
    linked = any(table.link and not table.finished for table in tables)
    base = links.base_to_print(order.request, order.book.tournament) if linked else ""
    sheets = [
        {
            "table": table,
            "label": game_label(round, None, table.bout.meeting.key, board, number),
            "qr": links.qr_svg(base + table.link) if table.link and not table.finished else "",
        }
        for table in tables
        for board, number in _games_at(table)
    ]
    hands = order.hands(round.target)
    return {"sheets": sheets, "target": round.target, "hands": hands, "base": base}


def _blank(order: Order) -> Context:
    target = order.book.current.usual_terms(order.book.tournament).target
    hands = order.hands(target)
    return {
        "sheets": [{}] * (2 if len(hands) == FEW_HANDS else 1),
        "target": target,
        "hands": hands,
    }


def _seating(order: Order) -> Context:
    book, round = order.book, order.round
    tables = tables_in(book, round)
    return {
        "round": round,
        "tables": tables,
        "places": by_name(book, round, tables),
        "pauses": pauses_in(book, round),
    }


def _standings(order: Order) -> Context:
    return {"standings": standings_tables(order.book, order.named_stage)}


def _cross(order: Order) -> Context:
    by_opponent = order.stage.format.meets_all
    return {"crosses": list(cross_tables(order.book, order.stage)), "by_opponent": by_opponent}


def _bracket(order: Order) -> Context:
    pieces = bracket_pieces(bracket_parts(order.book, order.stage))
    return {"bracket": [("", piece) for piece in pieces]}


def _rules(order: Order) -> Context:
    return {"sections": regulations(order.book)}


def _poster(order: Order) -> Context:
    tournament = order.book.tournament
    base, hall = links.base_to_print(order.request, tournament), Hall.of(tournament)
    url = links.join_url(base, tournament)
    codes = {"qr": links.qr_svg(url), "wifi_qr": links.wifi_qr_svg(hall)}
    return {"url": url, "hall": hall, "base": base, **codes}


def _placed(book: Book, down_to: float) -> list[tuple[int, Entrant]]:
    rows = (row for row in overall(book) if row.decided and row.place <= down_to)
    return [(row.place, book.entrants[row.entrant]) for row in rows]


def _certificates(order: Order) -> Context:
    players = order.book.tournament.player_names()
    placed = _placed(order.book, math.inf if "all" in order.request.GET else PODIUM)
    return {"awards": [(place, e, players[e.pk] if e.own_name else []) for place, e in placed]}


def _report(order: Order) -> Context:
    book = order.book
    corrections = history.changes_of(book.tournament, "corrections").reverse()
    substitutions = history.changes_of(book.tournament, "substitutions").reverse()
    return {
        "announcement": (honours := Honours(book)).announcement,
        "honours": honours,
        "podium": _placed(book, PODIUM) if book.tournament.finished else [],
        "stages": [
            (format_label(stage.format), standings_tables(book, stage))
            for stage in reversed(book.begun_stages)
        ],
        "sections": regulations(book),
        "rounds": [(r, matches_in(book, r), pauses_in(book, r)) for r in book.rounds],
        "penalties": [(penalty, book.name([penalty.entrant_id])) for penalty in book.penalties],
        "substitutions": history.entries(book, substitutions),
        "corrections": history.entries(book, corrections),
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
    book = Book(tournament)
    context = {"book": book, "round": schedule.round_on_show(book)}
    return desk_page(request, tournament, "paper", 200, **context)


@require_safe
@never_cache
def print_page(request: HttpRequest, tournament_id: str, paper: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    if paper not in PAPERS:
        raise not_found()
    title, template, context_of = PAPERS[paper]
    book = Book(tournament)
    context = {"tournament": tournament, "book": book, "title": title}
    context |= context_of(Order(request, book))
    context["unreachable"] = links.is_local(str(context.get("base", "")))
    return render(request, f"tournaments/paper/{template}.html", context)
