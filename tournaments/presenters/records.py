"""The tables of a season or a night, as pages show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils import formats
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.models import Club
from scoring.presenters.charts import line_chart
from scoring.queries.listing import Summary, games_of_club, summarize
from tournaments.engine.match import Side
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Season
from tournaments.presenters.standings import row_figures
from tournaments.queries.records import career
from tournaments.queries.records.circuits import Standing
from tournaments.queries.records.hands import hand_figures
from tournaments.queries.records.movement import Moves, rating_changes
from tournaments.queries.records.names import Names
from tournaments.queries.records.results import Result
from tournaments.queries.records.seasons import all_time, season_tables
from tournaments.queries.records.snapshot import ClubSnapshot, club_snapshot
from tournaments.queries.records.tables import Line
from tournaments.queries.right_of_way import give_way, giving_way
from tournaments.wording import FIGURES, figure, say_reason

# The prefixes of a page's lists, of which it shows one at a time.
TABLES = ("players", "pairs", "places", "ratings")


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
    moved: int

    @property
    def who(self) -> Side:
        return self.line.who

    @property
    def ids(self) -> str:
        give_way()
        return self.names.ids(self.who)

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
    snapshot: Names,
    lines: Sequence[Line],
    criteria: Sequence[str],
    moves: Moves | None = None,
    *,
    days: bool = False,
) -> dict[str, Any]:
    """A phone shows the first criterion, and each other one that sets a row above the next."""
    deciding = {line.row.reason.values.get("by") for line in giving_way(lines) if line.place}
    used = [name for name in criteria if name in RECORD_CRITERIA or name in deciding] or ["wins"]
    shown = list(dict.fromkeys(["played", *used, "average"]))
    narrow = [name for name in used if name in deciding or name == used[0]]
    css_of = dict.fromkeys(narrow, "num") | {used[0]: "num lead"}
    css_of[narrow[-1]] += " last"
    classes = [css_of.get(name, "num wide") for name in shown]
    legend = [(FIGURES[name].short, FIGURES[name].formula) for name in shown]
    if days:
        legend.append((pgettext("column", "Days"), _("Days on which they came or played.")))
    classes += ["num wide"] * days
    names = shown + ["days"] * days
    headings = [(css, str(short)) for css, (short, _formula) in zip(classes, legend, strict=True)]

    moves = moves or {}
    rows = [
        RankedRow(snapshot, line, names, headings, moves.get(line.who, 0))
        for line in giving_way(lines)
    ]
    columns = [(name, *heading) for name, heading in zip(names, headings, strict=True)]
    return {"columns": columns, "rows": rows, "legend": legend, "has_moves": bool(moves)}


def tables_asked(asked: Mapping[str, str]) -> list[str]:
    """The one that an address names, and any that it sorts, pages or searches."""
    named = {asked.get("table"), *(key.partition("-")[0] for key in asked)}
    return [name for name in TABLES if name in named]


def season_context(season: Season, shown: Sequence[str] = TABLES) -> dict[str, Any]:
    """Only the tables that are `shown` are ranked."""
    tables = season_tables(season)
    names, part = tables.snapshot, tables.shared
    context = {"club": season.club, "season": season, "shown": shown, "games": part("games")}
    page = (season if season.is_saved else season.club).get_absolute_url()
    context |= {"last_day": part("last_day"), "tables": f"{page}tables/"}
    for name in {"players", "pairs"}.intersection(shown):
        lines, moves = part(name), part(f"{name}_moves")
        context[name] = ranking(names, lines, season.criteria, moves, days=name == "players")
    if "places" in shown:
        context["circuit"] = circuit_rows(names, part("circuit"))
    return context


def circuit_rows(names: Names, standings: Sequence[Standing]) -> list[dict[str, Any]]:
    shown = ("place", "name", "points", "events", "club", "results", "player")
    return [
        {name: getattr(each, name) for name in shown} | {"ids": names.ids((each.player.pk,))}
        for each in standings
    ]


def cards_of(club: Club, results: Sequence[Result]) -> list[Summary]:
    """The latest first."""
    return summarize(games_of_club(club).filter(pk__in=[each.id for each in results]), club)


def _feats(snapshot: ClubSnapshot, who: Side = ()) -> dict[str, Any]:
    hands = hand_figures(snapshot, who)
    feats = {"biggest": hands.biggest, "comeback": hands.comeback}
    by = {f"{name}_by": snapshot.name(f.game.sides[f.side - 1]) for name, f in feats.items() if f}
    return {"hands": hands, **by}


def _rated(snapshot: ClubSnapshot) -> list[dict[str, Any]]:
    rated = sorted(snapshot.ratings.now.items(), key=lambda r: (r[1].provisional, -r[1].mu))
    changes = rating_changes(snapshot.results, snapshot.ratings)
    return [
        {
            "place": place,
            "id": player,
            "ids": snapshot.ids((player,)),
            "name": snapshot.name((player,)),
            "rating": rating,
            "change": changes.get(player),
        }
        for place, (player, rating) in enumerate(giving_way(rated), 1)
    ]


def club_context(club: Club, shown: Sequence[str] = ()) -> dict[str, Any]:
    """Some tables of all time; or, with none, the records themselves."""
    snapshot, season = club_snapshot(club), all_time(club)
    context = season_context(season, shown)
    if shown:
        return context | {"rated": _rated(snapshot) if "ratings" in shown else []}

    def holder(label: str, who: Side, value: object) -> tuple[str, str, object, str]:
        return label, snapshot.name(who), value, record_url(snapshot, who)

    figures, holders = career.club_figures(snapshot), []
    for best in _rated(snapshot)[:1]:
        holders.append(holder(_("Highest rating"), (best["id"],), best["rating"].points))
    for name, label in (("players", _("Most wins")), ("pairs", _("Pair with most wins"))):
        for line in season_tables(season).shared(name)[:1]:
            holders.append(holder(label, line.who, figure("wins", line.row.tally.wins)))
    if streak := figures.longest_streak:
        holders.append(holder(_("Most wins in a row"), (streak[0],), streak[1]))
    return context | _feats(snapshot) | {"pollonas": figures.pollonas, "holders": holders}


def career_context(club: Club, first: str, second: str) -> dict[str, Any]:
    """A player's record, or a pair's."""
    snapshot = club_snapshot(club)
    who = snapshot.side_named(first, second)
    mine = career.Career(snapshot, who)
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
        "latest": cards_of(club, [game for game, _side in mine.latest]),
    }
    notable = ((_("Best partner"), mine.best_partner), (_("Hardest rival"), mine.hardest_rival))
    context["notable"] = [
        (label, other, record_url(snapshot, other.who)) for label, other in notable if other
    ]
    if not second and mine.games:
        context["rating"] = snapshot.ratings.of(first)
        if len(history := snapshot.ratings.history[first]) > 1:
            start, end = (formats.date_format(mine.games[at].day, "j M Y") for at in (0, -1))
            title = _("Rating after each game")
            context["chart"] = line_chart(title, [("", history)], (start, end))
    return context
