"""The tables of a season or a night, as pages show them."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.engine.match import Side
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Season
from tournaments.records.results import Names
from tournaments.records.seasons import SeasonBook
from tournaments.records.tables import Line
from tournaments.tables import FIGURES, FIGURES_ON_A_PHONE, row_figures
from tournaments.wording import figure, say_reason

# The rest are in the download.
ROWS_SHOWN = 200


def record_url(book: Names, who: Side) -> str:
    name = "player-record" if len(who) == 1 else "pair-record"
    return reverse(name, args=[book.club.pk, *sorted(who)])


def ranking(
    book: Names, lines: Sequence[Line], criteria: Sequence[str], *, days: bool = False
) -> dict[str, Any]:
    used = [name for name in criteria if name in RECORD_CRITERIA] or ["wins"]
    shown = list(dict.fromkeys(["played", *used, "average"]))
    classes = ["num" if name in used[:FIGURES_ON_A_PHONE] else "num wide" for name in shown]
    legend = [(FIGURES[name].short, FIGURES[name].formula) for name in shown]
    if days:
        legend.append((pgettext("column", "Days"), _("Days on which they came or played.")))
    classes += ["num wide"] * days
    headings = [(css, str(short)) for css, (short, _formula) in zip(classes, legend, strict=True)]

    def texts(line: Line) -> list[str]:
        figures = [figure(name, line.row.value(name)) for name in shown]
        return [*figures, str(len(line.extras.days))] if days else figures

    rows = [
        {
            "id": "-".join(line.who),
            "place": line.place or "–",
            "name": book.name(line.who),
            "url": record_url(book, line.who),
            "reason": say_reason(line.row.reason)
            if line.place
            else _("Too few games for a place."),
            **row_figures(headings, texts(line)),
        }
        for line in lines[:ROWS_SHOWN]
    ]
    return {"headings": headings, "rows": rows, "legend": legend, "more": len(lines) - len(rows)}


def season_context(season: Season) -> dict[str, Any]:
    tables = SeasonBook(season)
    return {
        "season": season,
        "games": len(tables.results),
        "players": ranking(tables.book, tables.players, season.criteria, days=True),
        "pairs": ranking(tables.book, tables.pairs, season.criteria),
        "circuit": tables.circuit,
    }
