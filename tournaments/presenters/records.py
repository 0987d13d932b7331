"""The tables of a season or a night, as pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import formats
from django.utils.functional import cached_property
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
from tournaments.queries.records.names import Names
from tournaments.queries.records.seasons import SeasonTables, all_time
from tournaments.queries.records.snapshot import ClubSnapshot, club_snapshot
from tournaments.queries.records.tables import Line
from tournaments.queries.right_of_way import give_way, giving_way
from tournaments.wording import figure, say_reason


class Ranked(NamedTuple):
    names: Names
    games: int
    players: list[Line]
    pairs: list[Line]
    circuit: list[tuple[int, str, int, int]]


# A large club's tables are slow to rank, and each sorting, page and search reads them.
_seasons: Cache[Ranked] = Cache(kept=2)


def record_url(snapshot: Names, who: Side) -> str:
    name = "player-record" if len(who) == 1 else "pair-record"
    return reverse(name, args=[snapshot.club.pk, *sorted(who)])


@dataclass
class RankedRow:
    """Of thousands of rows one page is shown, so their words and figures wait until asked for.

    A sorting or a search asks it of them all, which is why they give way.
    """

    names: Names
    line: Line
    columns: Sequence[str]
    headings: Sequence[tuple[str, str]]

    @property
    def who(self) -> Side:
        return self.line.who

    @property
    def place(self) -> int | None:
        give_way()
        return self.line.place

    @property
    def name(self) -> str:
        give_way()
        return self.names.name(self.who)

    def values(self) -> dict[str, Any]:
        give_way()
        line = self.line
        return {
            name: line.days if name == "days" else line.row.value(name) for name in self.columns
        }

    @cached_property
    def shown(self) -> dict[str, Any]:
        texts = {name: figure(name, value) for name, value in self.values().items()}
        row = self.line.row
        reason = say_reason(row.reason) if self.place else _("Too few games for a place.")
        details = {"texts": texts, "reason": reason, "url": record_url(self.names, self.who)}
        return details | row_figures(self.headings, texts.values())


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

    rows = [RankedRow(snapshot, line, names, headings) for line in giving_way(lines)]
    columns = [(name, *heading) for name, heading in zip(names, headings, strict=True)]
    return {"columns": columns, "rows": rows, "legend": legend}


def season_context(season: Season) -> dict[str, Any]:
    def rank(_earlier: object) -> Ranked:
        tables = SeasonTables(season)
        return Ranked(tables.snapshot, tables.games, tables.players, tables.pairs, tables.circuit)

    key = season.club_id if season._state.adding else season.pk
    ranked = _seasons.get(key, season.club.records_stamp, rank)
    return {
        "club": season.club,
        "season": season,
        "games": ranked.games,
        "players": ranking(ranked.names, ranked.players, season.criteria, days=True),
        "pairs": ranking(ranked.names, ranked.pairs, season.criteria),
        "circuit": ranked.circuit,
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
    figures = career.club_figures(snapshot)
    streak = figures.longest_streak
    return context | {
        "pollonas": figures.pollonas,
        "streak": streak and (snapshot.name((streak[0],)), streak[1]),
        "rated": [
            {"place": place, "id": player, "name": snapshot.name((player,)), "rating": rating}
            for place, (player, rating) in enumerate(giving_way(rated), 1)
        ],
    }


def career_context(club: Club, first: str, second: str) -> dict[str, Any]:
    """A player's record, or a pair's."""
    snapshot = club_snapshot(club)
    who = snapshot.side_named(first, second)
    mine, latest = career.Career(snapshot, who), []
    for game, side in mine.latest:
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
        "partners": [
            (each, record_url(snapshot, who + each.who)) for each in giving_way(mine.partners)
        ],
        "rivals": [(each, record_url(snapshot, each.who)) for each in giving_way(mine.rivals)],
        "latest": latest,
    }
    if not second and mine.games:
        context["rating"] = snapshot.ratings.of(first)
        if len(history := snapshot.ratings.history[first]) > 1:
            start, end = (formats.date_format(mine.games[at].day, "M Y") for at in (0, -1))
            title = _("Rating after each game")
            context["chart"] = line_chart(title, [("", history)], (start, end))
    return context
