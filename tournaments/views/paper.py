"""Pages to print, with little ink, on A4 or Letter."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.views.links import Link, link_to_pass_on
from scoring.wording.rules import how_to_write
from tournaments.models import Entrant, Hall, Round, Stage
from tournaments.presenters.as_of import as_of
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.print_layout import bracket_pieces, cross_tables
from tournaments.presenters.referee import foul_lines
from tournaments.presenters.regulations import regulations
from tournaments.presenters.standings import standings_tables
from tournaments.queries import history, schedule
from tournaments.queries.final_places import overall
from tournaments.queries.prizes import PrizeList
from tournaments.queries.rounds import match_cards, pauses_in, round_numbered, stage_numbered
from tournaments.queries.seats import Board, by_name, tables_in
from tournaments.queries.snapshot import Snapshot
from tournaments.views import links
from tournaments.views.common import Desk, for_secretaries, whole
from tournaments.wording import game_label

Context = dict[str, Any]
# Half a page holds this many hands; a whole one, that many.
FEW_HANDS, MANY_HANDS = 12, 28
# The target that few hands nearly always reach, by set.
SHORT_GAME = {9: 200, 6: 100}
PODIUM = 3


@dataclass(frozen=True)
class Papers:
    """What each paper shows, for the round or the stage that was asked for.

    `when` is the round that every page names.
    """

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

    def _sheet_to(self, target: int) -> Context:
        rules = replace(self.snapshot.tournament.game_rules, target=target)
        reached = FEW_HANDS // 2 if rules.pays == "one" else rules.worth(SHORT_GAME[rules.set])
        short = target <= reached and not rules.in_a_row
        hands = range(1, (FEW_HANDS if short else MANY_HANDS) + 1)
        return {"rules": rules, "hands": hands, "how_to_write": how_to_write(rules)}

    def sheets(self) -> Context:
        round = self.round
        tables = tables_in(self.snapshot, round)
        tables = [table for table in tables if not table.finished] or tables
        if only := whole(self.request.GET.get("table")):
            tables = [table for table in tables if table.number == only]
        linked = {table.link for table in tables if table.link and not table.finished}
        link = self._link_to_tables() if linked else None
        codes = {path: links.link_qr(replace(link, path=path)) for path in linked if link}
        sheets = [
            {
                "table": table,
                "label": game_label(round, None, table.match.meeting.key, board, number),
                "qr": "" if table.finished else codes.get(table.link, ""),
            }
            for table in tables
            for board, number in _games_at(table)
        ]
        shown = {"sheets": sheets, "link": link, "when": _in_round(round)}
        return shown | self._sheet_to(round.target)

    def _link_to_tables(self) -> Link:
        """A table's link opens in a private club too."""
        tournament = self.snapshot.tournament
        link = link_to_pass_on(self.request, "", base=links.hall_base(self.request, tournament))
        links.note_printed(link, tournament)
        return link

    def blank(self) -> Context:
        target = self.snapshot.current.usual_terms(self.snapshot.tournament).target
        shown = self._sheet_to(target)
        return shown | {"sheets": [{}] * (2 if len(shown["hands"]) == FEW_HANDS else 1)}

    def seating(self) -> Context:
        snapshot, round = self.snapshot, self.round
        tables = tables_in(snapshot, round)
        places, pauses = by_name(snapshot, round, tables), pauses_in(snapshot, round)
        return {"when": _in_round(round), "tables": tables, "places": places, "pauses": pauses}

    def standings(self) -> Context:
        standings = standings_tables(self.snapshot, self.named_stage)
        context = {"standings": standings, "when": as_of(self.snapshot, standings.stage)}
        if self.snapshot.tournament.finished and not self.named_stage:
            context["title"] = _("Final standings")
        return context

    def cross(self) -> Context:
        crosses = list(cross_tables(self.snapshot, self.stage))
        when = as_of(self.snapshot, self.stage)
        return {"crosses": crosses, "by_opponent": self.stage.format.meets_all, "when": when}

    def bracket(self) -> Context:
        pieces = bracket_pieces(bracket_parts(self.snapshot, self.stage))
        return {"pieces": list(pieces), "when": as_of(self.snapshot, self.stage)}

    def rules(self) -> Context:
        return {"sections": regulations(self.snapshot)}

    def poster(self) -> Context:
        tournament = self.snapshot.tournament
        link, hall = links.event_link(self.request, "join", tournament), Hall.of(tournament)
        links.note_printed(link, tournament)
        codes = {"qr": links.link_qr(link), "wifi_qr": links.wifi_qr_svg(hall)}
        return {"link": link, "hall": hall, "is_blank": not link.works, **codes}

    def certificates(self) -> Context:
        players = self.snapshot.tournament.player_names()
        placed = _placed(self.snapshot, math.inf if "all" in self.request.GET else PODIUM)
        awards = [(place, e, players[e.pk] if e.own_name else []) for place, e in placed]
        return {"awards": awards, "when": as_of(self.snapshot)}

    def report(self) -> Context:
        snapshot = self.snapshot
        corrections = history.changes_of(snapshot.tournament, "corrections").reverse()
        substitutions = history.changes_of(snapshot.tournament, "substitutions").reverse()
        return {
            "when": as_of(snapshot),
            "announcement": (prize_list := PrizeList(snapshot)).announcement,
            "prize_list": prize_list,
            "podium": _placed(snapshot, PODIUM) if snapshot.tournament.finished else [],
            "stages": [standings_tables(snapshot, s) for s in reversed(snapshot.begun_stages)],
            "sections": regulations(snapshot),
            "rounds": [
                (r, match_cards(snapshot, r), pauses_in(snapshot, r)) for r in snapshot.rounds
            ],
            "fouls": foul_lines(snapshot),
            "substitutions": history.entries(snapshot, substitutions),
            "corrections": history.entries(snapshot, corrections),
        }


def _in_round(round: Round) -> str:
    return _("Round %(number)d") % {"number": round.number}


def _games_at(table: Board) -> list[tuple[int, int]]:
    """The board and number of each game that needs a sheet."""
    round = table.match.round
    if table.deciding:
        return [(round.usual_boards + 1, 1)]
    if round.card:
        return [(board, 1) for board in range(table.board, round.usual_boards + 1, round.boards)]
    return [(table.board, number) for number in range(1, round.best_of + 1)]


def _placed(snapshot: Snapshot, down_to: float) -> list[tuple[int, Entrant]]:
    rows = (row for row in overall(snapshot) if row.decided and row.place <= down_to)
    return [(row.place, snapshot.entrants[row.entrant]) for row in rows]


# By the name in the address: title, template, and what it shows.
PAPERS: dict[str, tuple[object, str, Callable[[Papers], Context]]] = {
    "sheets": (_("Score sheets"), "sheets", Papers.sheets),
    "blank": (_("Blank score sheets"), "sheets", Papers.blank),
    "by-name": (_("Seating by name"), "by_name", Papers.seating),
    "by-table": (_("Seating by table"), "by_table", Papers.seating),
    "standings": (_("Standings"), "standings", Papers.standings),
    "cross": (_("Cross table"), "cross", Papers.cross),
    "bracket": (_("Bracket"), "bracket", Papers.bracket),
    "rules": (_("House rules"), "rules", Papers.rules),
    "poster": (_("Poster"), "poster", Papers.poster),
    "report": (_("The report"), "report", Papers.report),
    "certificates": (_("Certificates"), "certificates", Papers.certificates),
}


@require_safe
@for_secretaries
def index(desk: Desk) -> HttpResponse:
    return desk.page("paper", round=schedule.round_on_show(desk.snapshot))


@require_safe
@never_cache
@for_secretaries
def print_page(desk: Desk, paper: str) -> HttpResponse:
    if paper not in PAPERS:
        raise not_found()
    title, template, context_of = PAPERS[paper]
    context = {"tournament": desk.tournament, "snapshot": desk.snapshot, "title": title}
    context |= {"when": _("All rounds"), "sponsors": desk.tournament.sponsors.all()}
    context |= context_of(Papers(desk.request, desk.snapshot))
    return render(desk.request, f"tournaments/paper/{template}.html", context)
