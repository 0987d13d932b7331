"""Results from the table: held, then accepted, confirmed, disputed or sent back.

Each step raises the game's revision, so an answer to a report that has since changed is refused.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.access import not_found
from scoring.errors import Conflict, Stale
from scoring.hosting import Phone
from scoring.models import Game, User
from scoring.names import clean_text
from scoring.queries.merges import merged_into
from scoring.queries.sheet import Sheet, sheet_from_json
from scoring.services.editing import Edit, holding, revise
from scoring.services.writing import record
from tournaments.models import Appearance, Match, Report, Tournament
from tournaments.queries.reports import history_values, standing_report
from tournaments.services.core.action import check_open


def admits(game: Game) -> bool:
    matches = Match.objects.filter(games__game=game, link=game.table_link)
    return matches.exclude(tournament__scoring=Tournament.Scoring.DESK).exists()


def hold(game: Game, sheet: Sheet, phone: Phone, reason: str, key: str) -> None:
    match = Match.objects.select_related("tournament__club").get(games__game=game)
    Report.objects.filter(game=game).delete()
    report = Report(game=game, match=match, sheet=sheet.as_json(), reason=reason)
    report.browser, report.side = phone.browser, _side_of(game, match, phone)
    _advance(report)
    club, values = match.tournament.club, history_values(report)
    record(club, None, "result-reported", host=game.host, game=game, key=key, **values)


def accept(*, game: Game, user: User | None, revision: int) -> bool:
    """False, as from `confirm` and `dispute`, if that had been done already."""
    with _answering(game, revision) as report:
        if report:
            _enter(report, user, "result-accepted")
    return bool(report)


def confirm(*, game: Game, phone: Phone, revision: int) -> bool:
    with _answering(game, revision) as report:
        if not report:
            return False
        if report.disputed or report.match.tournament.scoring != Tournament.Scoring.CONFIRM:
            raise Conflict(_("This result is for the desk to accept."))
        same_side = report.side and report.side == _side_of(game, report.match, phone)
        if same_side or phone.browser in ("", report.browser):
            message = _("The other side must confirm, from their own phone. Or go to the desk.")
            raise Conflict(message)
        _enter(report, None, "result-confirmed")
    return True


def dispute(*, game: Game, objection: str, revision: int) -> bool:
    objection = clean_text(objection, "objection")
    with _answering(game, revision) as report:
        if not report:
            raise Conflict(_("This result has been accepted. Only the desk can change it now."))
        if report.disputed:
            return False
        report.disputed, report.objection = True, objection
        _advance(report)
        club, values = report.match.tournament.club, history_values(report)
        record(club, None, "result-disputed", host=game.host, reason=objection, **values)
    return True


def send_back(*, game: Game, user: User | None, revision: int) -> None:
    """The game goes on from where it was before the report."""
    with _answering(game, revision) as report:
        if not report:
            raise Conflict(_("This result has been accepted. Only the desk can change it now."))
        if report.disputed and game.table_link:
            raise Conflict(_("This result is for the desk to accept."))
        club, values = report.match.tournament.club, history_values(report)
        record(club, user, "report-withdrawn", host=game.host, **values)
        _advance(report)
        report.delete()


@contextmanager
def _answering(game: Game, revision: int) -> Iterator[Report | None]:
    """None if that very report has been entered already, as after a double tap."""
    with holding(game) as game:
        if game.table_link and not admits(game):
            raise not_found()
        if game.finished and game.changes.filter(key=_key(revision)).exists():
            yield None
            return
        report = standing_report(game)
        if report is None or report.revision != revision:
            raise Stale(_("This result has just changed. Look at it again."))
        check_open(report.match.tournament)
        report.game = game
        yield report


def _enter(report: Report, user: User | None, action: str) -> None:
    game, sheet = copy(report.its_game), sheet_from_json(report.sheet)
    game.table_link = ""
    edit = Edit(user, report.reason, key=_key(report.revision))
    report.delete()
    revise(game, edit, action, lambda game, before: sheet)


def _key(revision: int) -> str:
    return f"report:{revision}"


def _advance(report: Report) -> None:
    game = report.its_game
    game.revision = report.revision = game.revision + 1
    game.save(update_fields=["revision"])
    report.save()


def _side_of(game: Game, match: Match, phone: Phone) -> int | None:
    """Known only if the phone's owner has picked their name."""
    if not phone.player:
        return None
    who = merged_into(match.tournament.club, phone.player)
    seated = game.seats.filter(player=who).values_list("side", flat=True).first()
    theirs = Q(entrant=who) | Q(entrant__members__player=who)
    entered = Appearance.objects.filter(theirs, match=match).values_list("side", flat=True)
    return seated or entered.first()
