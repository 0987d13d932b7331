"""Results from the tables that wait for an answer."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import Game
from tournaments.models import MatchGame, Report, Tournament
from tournaments.queries.sides import names_of, sides_of


class Waiting(NamedTuple):
    report: Report
    table: int | None
    # Each side's name and total.
    sides: list[tuple[str, int]]


def standing_report(game: Game) -> Report | None:
    return Report.objects.filter(game=game, revision=game.revision).first()


def check_none_waits(**where: object) -> None:
    """Refuses a change that would leave a report for nobody to answer."""
    if Report.objects.filter(game=None).filter(**where).exists():
        raise Conflict(
            _("A card that a captain sent for them waits. First accept it, or discard it.")
        )
    if Report.standing().filter(**where).exists():
        raise Conflict(_("Their table has reported a result. First accept it, or send it back."))


def reports_in(tournament: Tournament) -> list[Waiting]:
    """The disputed first, then by table."""
    reports = {
        each.game_id: each for each in Report.standing().filter(match__tournament=tournament)
    }
    sides = sides_of(tournament, (report.match_id for report in reports.values()))
    found = []
    for link in MatchGame.objects.filter(game__in=reports).select_related("match__round"):
        report, names = reports[link.game_id], names_of(sides[link.match_id], link.game_id)
        totals = list(zip(names, report.sheet["totals"], strict=True))
        found.append(Waiting(report, link.table, totals))
    return sorted(found, key=lambda each: (not each.report.disputed, each.table or 0))


def history_values(report: Report) -> dict[str, Any]:
    """What a line of the history says of a report."""
    link = MatchGame.objects.select_related("match__round").get(game=report.game_id)
    return {"round": link.match.round.number, "table": link.table or "–", "score": str(report)}
