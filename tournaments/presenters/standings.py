"""Standings as tables. django-tables2 keeps the columns and the sorting; the cells are made
here, since its stock template takes many times as long over a large field."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import django_tables2 as tables
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring.names import fold
from tournaments.engine.clubs import rank_clubs
from tournaments.engine.standings import Row
from tournaments.engine.tally import games_in_hand
from tournaments.engine.tiebreaks import FEWER_IS_BETTER, HEAD_TO_HEAD
from tournaments.models import Stage, Tournament
from tournaments.presenters.qualifying import Qualifying
from tournaments.queries.final_places import ranking
from tournaments.queries.rulings import wins_taken_away
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import FIGURES, figure, group_label, place_label, say_reason
from tournaments.wording.discipline import CARDS

SORTS = frozenset(
    sign + column for column in ("name", *FIGURES.keys() - HEAD_TO_HEAD) for sign in ("", "-")
)
# A phone has room for this many figures; the rest show when a row is opened.
FIGURES_ON_A_PHONE = 2
CARD_FIGURES = ("played", "won", "drawn", "lost", "games_won", "games_lost")
# For each column of figures, its class and its short name.
Headings = Sequence[tuple[str, str]]


class StandingsTable(tables.Table):
    place = tables.Column(verbose_name="#", orderable=False)
    name = tables.Column(verbose_name=gettext_lazy("Name"), order_by=("name_key",))


@dataclass(frozen=True)
class Standings:
    # None for the whole field.
    stage: Stage | None
    groups: list[tuple[str, StandingsTable]]
    # Each column's heading, with its formula.
    legend: Sequence[tuple[object, object]]


def standings_tables(
    snapshot: Snapshot, stage: Stage | None, sort: str = "", lines: Collection[int] = ()
) -> Standings:
    """With no stage, as `final_places.ranking` chooses. `lines` are more rows, from 1, under which
    to draw one."""
    ranked = ranking(snapshot, stage)
    rows, stage = ranked.rows, ranked.stage
    used = [
        criterion
        for criterion in ranked.criteria
        if criterion not in HEAD_TO_HEAD or any(row.value(criterion) is not None for row in rows)
    ]
    shown = list(dict.fromkeys(["played", *used, "points_for", "points_against"]))
    on_a_phone, in_hand = used[:FIGURES_ON_A_PHONE], {}
    if (stage or snapshot.current).plan.games_per_match:
        # As a league's table is printed: what orders it comes last.
        shown = [name for name in CARD_FIGURES if name not in used[:2]] + used[::-1]
        shown, on_a_phone = list(dict.fromkeys(shown)), ["played", *on_a_phone]
    if stage and stage.format.any_order(stage.plan):
        in_hand = games_in_hand(snapshot.facts(stage))
    classes = {name: "num" if name in on_a_phone else "num wide" for name in shown}
    headings = [(css, str(FIGURES[name].short)) for name, css in classes.items()]
    qualifying = Qualifying(snapshot, stage)
    taken_away = wins_taken_away(snapshot, stage)

    def table(records: list[dict[str, Any]], last_through: set[str]) -> StandingsTable:
        for record in records:
            record["last_through"] = record["id"] in last_through
            for number in dict.fromkeys(taken_away.get(record["id"], ())):
                said = _("A sanction cost them a game in round %(number)d.") % {"number": number}
                record["reason"] = f"{record['reason']} {said}".strip()
            if sort.lstrip("-") == "name":
                record["name_key"] = fold(record["name"])
        columns = [(name, _column(name, classes[name])) for name in shown]
        order = sort if sort.lstrip("-") in ("name", *shown) else None
        return StandingsTable(records, extra_columns=columns, order_by=order)

    groups = []
    for number, members in groupby(rows, key=lambda row: row.group):
        records = [
            _record(snapshot, row, {name: row.value(name) for name in shown}, headings)
            for row in members
        ]
        under = {record["id"] for at, record in enumerate(records, 1) if at in lines}
        for record in records:
            if count := in_hand.get(record["id"]):
                said = ngettext("%(count)d match in hand", "%(count)d matches in hand", count)
                record["remarks"].append(said % {"count": count})
            if record["id"] in qualifying.best_of_rest:
                record["remarks"].append(_("Among the best of the rest"))
        title = group_label(number) if ranked.grouped else ""
        groups.append((title, table(records, qualifying.last_through | under)))
    if qualifying.rest:
        records = [_of_the_rest(snapshot, qualifying, r, shown, headings) for r in qualifying.rest]
        groups.append((qualifying.title, table(records, qualifying.last_of_rest)))
    legend = [(FIGURES[name].short, formula(snapshot, name)) for name in shown]
    return Standings(stage, groups, legend)


def _column(name: str, css: str) -> tables.Column:
    return tables.Column(
        verbose_name=FIGURES[name].short,
        orderable=name not in HEAD_TO_HEAD,
        initial_sort_descending=name not in FEWER_IS_BETTER,
        attrs={"th": {"class": css}},
    )


def row_figures(headings: Headings, texts: Iterable[str]) -> dict[str, Any]:
    """A row's cells; and, as a line for a phone, those that it has no columns for."""
    cells = list(zip(headings, texts, strict=True))
    folded = (f"{short}\N{NO-BREAK SPACE}{text}" for (css, short), text in cells if "wide" in css)
    return {"cells": [(css, text) for (css, _short), text in cells], "folded": " · ".join(folded)}


def _record(
    snapshot: Snapshot,
    row: Row,
    values: dict[str, float | None],
    headings: Headings,
    per_match: bool = False,
) -> dict[str, Any]:
    entrant = snapshot.entrants[row.entrant]
    remarks = [entrant.get_status_display()] if entrant.gone else []
    if row.settled_by:
        remarks.append(_("By lot") if row.settled_by == "lot" else _("By play-off"))
    if row.tie_stands:
        remarks.append(_("The tie stands"))
    if card := snapshot.cards.get(row.entrant):
        remarks.append(str(CARDS[card]))
    if row.tally.penalty:
        remarks.append(_("Penalty: −%(points)d") % {"points": row.tally.penalty})
    return {
        "id": row.entrant,
        "place": place_label(row),
        # Before any result all are first.
        "leads": row.place == 1 and row.decided and row.tally.wins > 0,
        "name": entrant.name,
        "remarks": remarks,
        "reason": say_reason(row.reason, per_match),
        **row_figures(headings, (figure(name, value, per_match) for name, value in values.items())),
        **values,
    }


def _of_the_rest(
    snapshot: Snapshot, qualifying: Qualifying, row: Row, shown: Sequence[str], headings: Headings
) -> dict[str, Any]:
    values = {name: qualifying.value(row, name) for name in shown}
    record = _record(snapshot, row, values, headings, qualifying.per_match)
    remarks = [*qualifying.remarks(row), *record["remarks"]]
    return record | {"remarks": remarks, "leads": False, "again": True}


def formula(snapshot: Snapshot, name: str) -> str:
    """Clubs mean different things by one word, so each column says what it is here."""
    system, games = snapshot.system, snapshot.system.game_points
    parts = [str(FIGURES[name].formula)]
    if name in ("points_for", "points_against", "average") and system.capped:
        parts.append(_("Each game counts only up to its target."))
    if name == "match_points":
        parts.append(" / ".join(map(str, system.match_points)) + ".")
        if system.pollona_match_points is not None:
            parts.append(_("With a pollona: %(points)d.") % {"points": system.pollona_match_points})
        if (narrow := system.narrow_loss_points) is not None:
            parts.append(_("For losing by one game: %(points)d.") % {"points": narrow})
        if each := system.match_points_per_game:
            parts.append(_("And for each game won: %(points)d.") % {"points": each})
    if name == "game_points":
        parts.append(_("A win: %(points)d.") % {"points": games.win})
        if games.margin is not None:
            wide = {"margin": games.margin, "points": games.wide_win}
            parts.append(_("By %(margin)d or more: %(points)d.") % wide)
        if games.pollona is not None:
            parts.append(_("With a pollona: %(points)d.") % {"points": games.pollona})
        if games.match_winner_only:
            parts.append(_("Only the winner of the match scores."))
    return " ".join(parts)


def club_table(snapshot: Snapshot, stage: Stage) -> dict[str, Any] | None:
    """Where pairs or individuals play for two clubs or more."""
    facts = snapshot.facts(stage)
    if snapshot.tournament.kind == Tournament.Kind.SQUADS or len(set(facts.clubs.values())) < 2:
        return None
    ranked = rank_clubs(facts, snapshot.table(stage), snapshot.system.club_best)
    if not ranked:
        return None
    headings = [
        ("num" if index < FIGURES_ON_A_PHONE else "num wide", str(FIGURES[name].short))
        for index, name in enumerate(ranked[0].totals)
    ]
    rows = [
        {
            "place": row.place,
            "name": snapshot.entrants[row.entrants[0]].club,
            "entrants": [snapshot.entrants[entrant] for entrant in row.entrants],
            **row_figures(headings, (figure(name, total) for name, total in row.totals.items())),
        }
        for row in ranked
    ]
    return {"headings": headings, "rows": rows}
