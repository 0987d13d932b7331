"""The tables of a season or a night, as pages show them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.engine.match import Side
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Season
from tournaments.presenters.standings import FIGURES, FIGURES_ON_A_PHONE, row_figures
from tournaments.queries.cache import Cache
from tournaments.queries.records.results import Names
from tournaments.queries.records.seasons import SeasonTables
from tournaments.queries.records.tables import Line
from tournaments.wording import figure, say_reason

# A large club's tables take seconds to rank, and each sorting, page and search reads them.
_seasons: Cache[SeasonTables] = Cache(kept=2)


def record_url(snapshot: Names, who: Side) -> str:
    name = "player-record" if len(who) == 1 else "pair-record"
    return reverse(name, args=[snapshot.club.pk, *sorted(who)])


def ranking(
    snapshot: Names, lines: Sequence[Line], criteria: Sequence[str], *, days: bool = False
) -> dict[str, Any]:
    used = [name for name in criteria if name in RECORD_CRITERIA] or ["wins"]
    shown = list(dict.fromkeys(["played", *used, "average"]))
    classes = ["num" if name in used[:FIGURES_ON_A_PHONE] else "num wide" for name in shown]
    legend = [(FIGURES[name].short, FIGURES[name].formula) for name in shown]
    if days:
        legend.append((pgettext("column", "Days"), _("Days on which they came or played.")))
    classes += ["num wide"] * days
    names = shown + ["days"] * days
    headings = [(css, str(short)) for css, (short, _formula) in zip(classes, legend, strict=True)]

    def values(line: Line) -> dict[str, Any]:
        return {name: line.row.value(name) for name in shown} | {"days": len(line.extras.days)}

    def cells(line: Line) -> dict[str, Any]:
        texts = {name: figure(name, value) for name, value in values(line).items() if name in names}
        reason = say_reason(line.row.reason) if line.place else _("Too few games for a place.")
        details = {"texts": texts, "reason": reason, "url": record_url(snapshot, line.who)}
        return details | row_figures(headings, texts.values())

    # Of thousands of rows one page is shown, so their words and figures wait until asked for.
    rows = [
        {
            "who": line.who,
            "place": line.place,
            "name": snapshot.name(line.who),
            "values": partial(values, line),
            "shown": SimpleLazyObject(partial(cells, line)),
        }
        for line in lines
    ]
    columns = [(name, *heading) for name, heading in zip(names, headings, strict=True)]
    return {"columns": columns, "rows": rows, "legend": legend}


def season_context(season: Season) -> dict[str, Any]:
    key = season.club_id if season._state.adding else season.pk
    tables = _seasons.get(key, season.club.records_stamp, lambda _old: SeasonTables(season))
    return {
        "season": season,
        "games": len(tables.results),
        "players": ranking(tables.snapshot, tables.players, season.criteria, days=True),
        "pairs": ranking(tables.snapshot, tables.pairs, season.criteria),
        "circuit": tables.circuit,
    }
