"""The tables of a season or a night, as pages show them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils import formats
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.models import Club
from scoring.presenters.charts import line_chart
from tournaments.engine.match import Side
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Season
from tournaments.presenters.standings import FIGURES, FIGURES_ON_A_PHONE, row_figures
from tournaments.queries.cache import Cache
from tournaments.queries.records import career
from tournaments.queries.records.hands import hand_figures
from tournaments.queries.records.results import ClubSnapshot, Names, club_snapshot
from tournaments.queries.records.seasons import SeasonTables, all_time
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
        "club": season.club,
        "season": season,
        "games": len(tables.results),
        "players": ranking(tables.snapshot, tables.players, season.criteria, days=True),
        "pairs": ranking(tables.snapshot, tables.pairs, season.criteria),
        "circuit": tables.circuit,
    }


def _feats(snapshot: ClubSnapshot, who: Side = ()) -> dict[str, Any]:
    hands = hand_figures(snapshot, who)
    feats = {"biggest": hands.biggest, "comeback": hands.comeback}
    by = {f"{name}_by": snapshot.name(f.game.sides[f.side - 1]) for name, f in feats.items() if f}
    return {"hands": hands, **by}


def club_context(club: Club) -> dict[str, Any]:
    snapshot = club_snapshot(club)
    context = season_context(all_time(club)) | _feats(snapshot)
    rated = sorted(snapshot.ratings.now.items(), key=lambda r: (r[1].provisional, -r[1].mu))
    streak = career.longest_streak(snapshot.results)
    return context | {
        "pollonas": sum(result.pollona for result in snapshot.results),
        "streak": streak and (snapshot.name((streak[0],)), streak[1]),
        "rated": [
            {"place": place, "id": player, "name": snapshot.name((player,)), "rating": rating}
            for place, (player, rating) in enumerate(rated, 1)
        ],
    }


def career_context(club: Club, first: str, second: str) -> dict[str, Any]:
    """A player's record, or a pair's."""
    snapshot = club_snapshot(club)
    who = snapshot.side_named(first, second)
    mine, latest = career.Career(snapshot, who), []
    for game, side in mine.games[: -career.FORM - 1 : -1]:
        rivals = [snapshot.name(other) for n, other in enumerate(game.sides, 1) if n != side]
        latest.append(
            (game, game.winner == side, game.totals[side - 1], game.against(side), rivals)
        )
    context = _feats(snapshot, who) | {
        "club": club,
        "name": snapshot.name(who),
        "career": mine,
        "download": f"{record_url(snapshot, who)}table",
        "members": [snapshot.players[player] for player in who],
        "partners": [(each, record_url(snapshot, who + each.who)) for each in mine.partners],
        "rivals": [(each, record_url(snapshot, each.who)) for each in mine.rivals],
        "latest": latest,
    }
    if not second and mine.games:
        context["rating"] = snapshot.ratings.of(first)
        if len(history := snapshot.ratings.history[first]) > 1:
            start, end = (formats.date_format(mine.games[at][0].day, "M Y") for at in (0, -1))
            title = _("Rating after each game")
            context["chart"] = line_chart(title, [("", history)], (start, end))
    return context
