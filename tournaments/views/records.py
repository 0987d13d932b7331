"""Records and seasons. They are public, and rendered once for each change of a result."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import formats
from django.utils.translation import gettext as _

from scoring.access import club_for
from scoring.models import Club
from scoring.presenters.charts import line_chart
from scoring.views.public import Choices, cached_page
from tournaments.access import season_for
from tournaments.engine.match import Side
from tournaments.presenters.records import record_url, season_context
from tournaments.queries.records import career
from tournaments.queries.records.hands import hand_figures
from tournaments.queries.records.results import ClubSnapshot, club_snapshot
from tournaments.queries.records.seasons import all_time

Context = dict[str, Any]


def _page(
    request: HttpRequest, club: Club, name: str, context_of: Callable[[], Context]
) -> HttpResponse:
    lists = Choices(request)

    def render() -> str:
        context = {"club": club, "lists": lists} | context_of()
        return render_to_string(f"tournaments/records/{name}.html", context)

    return cached_page(request, stamp=club.records_stamp, render=render, lists=lists)


def _feats(snapshot: ClubSnapshot, who: Side = ()) -> Context:
    hands = hand_figures(snapshot, who)
    feats = {"biggest": hands.biggest, "comeback": hands.comeback}
    by = {f"{name}_by": snapshot.name(f.game.sides[f.side - 1]) for name, f in feats.items() if f}
    return {"hands": hands, **by}


def club_record(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id)

    def context_of() -> Context:
        snapshot = club_snapshot(club)
        rated = sorted(
            snapshot.ratings.now.items(), key=lambda each: (each[1].provisional, -each[1].mu)
        )
        streak = career.longest_streak(snapshot.results)
        return (
            season_context(all_time(club))
            | _feats(snapshot)
            | {
                "pollonas": sum(result.pollona for result in snapshot.results),
                "streak": streak and (snapshot.name((streak[0],)), streak[1]),
                "rated": [
                    {
                        "place": place,
                        "id": player,
                        "name": snapshot.name((player,)),
                        "rating": rating,
                    }
                    for place, (player, rating) in enumerate(rated, 1)
                ],
            }
        )

    return _page(request, club, "club", context_of)


def record_page(request: HttpRequest, club_id: str, first: str, second: str = "") -> HttpResponse:
    club = club_for(request.user, club_id)

    def context_of() -> Context:
        snapshot = club_snapshot(club)
        who = snapshot.side_named(first, second)
        mine = career.Career(snapshot, who)
        context = _feats(snapshot, who) | {
            "name": snapshot.name(who),
            "career": mine,
            "download": f"{request.path}table",
            "members": [snapshot.players[player] for player in who],
            "partners": [(each, record_url(snapshot, who + each.who)) for each in mine.partners],
            "rivals": [(each, record_url(snapshot, each.who)) for each in mine.rivals],
            "latest": [
                (
                    game,
                    game.winner == side,
                    game.totals[side - 1],
                    game.against(side),
                    [snapshot.name(other) for n, other in enumerate(game.sides, 1) if n != side],
                )
                for game, side in mine.games[: -career.FORM - 1 : -1]
            ],
        }
        if not second and mine.games:
            context["rating"] = snapshot.ratings.of(first)
            if len(history := snapshot.ratings.history[first]) > 1:
                start, end = (formats.date_format(mine.games[at][0].day, "M Y") for at in (0, -1))
                context["chart"] = line_chart(
                    _("Rating after each game"), [("", history)], (start, end)
                )
        return context

    return _page(request, club, "record", context_of)


def season_page(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_for(request.user, season_id)
    return _page(request, season.club, "season", lambda: season_context(season))
