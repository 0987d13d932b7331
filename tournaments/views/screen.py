"""The big screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tournaments.access import tournament_for
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.sharing import Summary
from tournaments.queries import schedule
from tournaments.queries.seats import by_name, tables_in
from tournaments.queries.snapshot import Snapshot
from tournaments.views import links
from tournaments.views.public import public_page
from tournaments.wording import FIGURES

# While more are playing, the seating says it better.
LAST_TABLES = 8


def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id)

    def context_of(snapshot: Snapshot) -> dict[str, Any]:
        link = links.event_link(request, "join", tournament)
        round = None if tournament.finished else schedule.round_on_show(snapshot)
        tables = tables_in(snapshot, round) if round else []
        playing = [table for table in tables if not table.finished]
        summary, bracket = Summary(snapshot), bracket_parts(snapshot, snapshot.current)
        has_results = bool(snapshot.facts(snapshot.current).counted)
        return {
            "round": round,
            "places": by_name(snapshot, round, playing) if round and playing else [],
            "playing": playing,
            "last_tables": playing if len(playing) <= min(LAST_TABLES, len(tables) - 1) else [],
            "as_of": summary.as_of,
            "lines": summary.with_the_rest if has_results and not bracket else [],
            "headings": [FIGURES[name].name for name in summary.criteria],
            "bracket": bracket if snapshot.rounds else [],
            "link": link,
            "qr": links.link_qr(link),
        }

    return public_page(
        request, tournament, "screen", context_of, also=links.stamp_of(request, "join")
    )
