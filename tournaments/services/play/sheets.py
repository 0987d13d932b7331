"""Entering a paper sheet at the desk: finding its game, and asking before anything doubtful."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from scoring.engine.unusual import unusual_totals
from scoring.errors import BadInput, Conflict, Stale
from scoring.models import Game
from scoring.queries.sheet import rules_of
from scoring.services import results
from scoring.services.editing import Edit
from scoring.wording import say
from tournaments.engine.by_hand import fingerprint
from tournaments.models import MatchGame, Tournament
from tournaments.queries import sheet_games
from tournaments.queries.reports import standing_report
from tournaments.queries.sides import side_names
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import game_label


class Question(Exception):
    """Nothing was saved, and the secretary must answer first.

    `kind` is names, doubt, changed, clock or clash. A clash has the standing result and its author.
    """

    def __init__(self, kind: str, text: str, **clash: object) -> None:
        self.kind, self.text, self.clash = kind, text, clash


@dataclass(frozen=True)
class Written:
    """A result as it stands on paper."""

    totals: list[int]
    absent: list[int]
    timed: bool

    def __str__(self) -> str:
        return sheet_games.written(self.totals, self.absent, self.timed)

    def is_in(self, game: Game) -> bool:
        return bool(game.absent == self.absent and (self.absent or game.totals == self.totals))


def enter_result(
    game: Game, written: Written, edit: Edit, names: Sequence[str], *, confirmed: bool
) -> Game:
    """An unusual score is asked about only if it would be accepted, so one answer is enough."""
    if written.absent:
        return results.set_forfeit(game=game, absent=written.absent, edit=edit)
    with transaction.atomic():
        saved = results.set_totals(game=game, totals=written.totals, timed=written.timed, edit=edit)
        unusual = unusual_totals(rules_of(game), written.totals)
        if unusual and saved.revision != game.revision and not confirmed:
            raise Question("doubt", say(unusual, sides=names))
    return saved


@dataclass
class SheetEntry:
    """One sheet on its way in. What is found out about its game stays here for the page."""

    tournament: Tournament
    # What the secretary had in view: a round, and one game at one revision.
    round: int | None = None
    place: str = ""
    revision: int | None = None
    names: list[str] = field(default_factory=lambda: [_("First side"), _("Second side")])
    label: str = ""

    def look_up(self, table: int | None, layout: str) -> bool:
        """Finds the game due at a table. Answers whether the page that sent it showed that game."""
        snapshot = Snapshot(self.tournament)
        if self.round is None:
            if not snapshot.in_play:
                raise Conflict(_("No round is drawn. Save this again when one is."))
            self.round = snapshot.in_play.number
        round = next((round for round in snapshot.rounds if round.number == self.round), None)
        tables = sheet_games.games_by_table(snapshot, round) if round else {}
        if table is None:
            raise BadInput(_("Type the number of the table."), "table")
        if table not in tables:
            message = _("Nobody plays at table %(table)d in round %(round)d.")
            raise BadInput(message % {"table": table, "round": self.round}, "table")
        slot = sheet_games.due(tables[table])
        self.place, self.revision = slot.place, slot.revision
        return layout == sheet_games.layout_of(tables)

    def find_game(self) -> MatchGame:
        """The revision covers what follows: seating other entrants at a game renews it."""
        match_id, board, number, seating = self.place.split(".")
        match = self.tournament.matches.select_related("round__stage").filter(pk=match_id).first()
        if match is None or fingerprint([match.sides()]) != seating:
            self.place, self.revision = "", None
            raise Conflict(
                _(
                    "The draw has changed: the sides that were shown no longer play this match. "
                    "Check the table on the sheet, and save again to see who plays there."
                )
            )
        self.names = side_names(match)
        self.label = game_label(match.round, match.table, match.key, int(board), int(number))
        link = match.games.select_related("game__club").filter(board=board, number=number).first()
        if link is None and match.finished:
            raise Conflict(_("The match was decided without this game."))
        if link is None:
            raise Conflict(
                _("This game is not due. If the one before it is missing, save that first.")
            )
        return link

    def save(
        self, link: MatchGame, written: Written, edit: Edit, confirmed: bool, follows_unsaved: bool
    ) -> None:
        """With `follows_unsaved`, an earlier sheet for the game waits in the secretary's tray."""
        game, report = link.game, standing_report(link.game)
        if game.finished and written.is_in(game):
            return
        if game.finished and not edit.reason:
            raise self._clash(game)
        if report and report.sheet["totals"] != written.totals and not edit.reason:
            self.revision, text = report.revision, _("The table has reported a different result.")
            raise Question("clash", text, standing=str(report), reported=True)
        if not confirmed:
            _check_whose(link, written, follows_unsaved)
        try:
            enter_result(game, written, edit, self.names, confirmed=confirmed)
        except Stale:
            raise self._clash(game) from None
        except BadInput as problem:
            if problem.field == "reason" and not edit.reason:
                raise self._clash(game) from None
            if problem.details.get("code") == "below-target":
                raise Question("clock", problem.message) from None
            raise

    def _clash(self, game: Game) -> Question:
        game.refresh_from_db()
        self.revision = game.revision
        if not game.started:
            text = _("This game changed after it was shown, and has no result now. Save yours?")
            return Question("changed", text)
        change = game.changes.select_related("user").first()
        text = _("This game is being scored hand by hand.")
        if game.finished:
            text = _("This game already has a different result.")
        return Question(
            "clash", text, standing=sheet_games.score_of(game), by=change and change.who
        )


def _check_whose(link: MatchGame, written: Written, follows_unsaved: bool) -> None:
    """Where a table has several games, a sheet may be meant for another of them."""
    round = link.match.round
    queue = round.matches.filter(table=None, finished=False)
    if follows_unsaved and (round.best_of > 1 or queue.exists()):
        text = _(
            "An earlier sheet for this game is not saved. Does this one replace it? "
            "If it is for the table's next game, discard it and type it after mending that one."
        )
        raise Question("doubt", text)
    if any(written.is_in(other.game) for other in played_at_its_table(link)):
        raise Question("doubt", same_sheet_twice())


def same_sheet_twice() -> str:
    return _("Another game at this table already has this very result. Is this a different sheet?")


def played_at_its_table(link: MatchGame) -> QuerySet[MatchGame]:
    """The games whose sheet, typed twice, would pass for this one's."""
    match, round = link.match, link.match.round
    here = {"match__table": match.table} if match.table else {"match": match}
    rounds, stage = Q(match__round=round), round.stage
    # The last sheet of a round takes the desk into one that was drawn ahead.
    if not (stage.format.waits(stage.plan) or round.matches.filter(finished=True).exists()):
        rounds |= Q(match__round__stage=stage, match__round__number=round.number - 1)
    # A deciding game is played at the first board's table.
    boards = (link.board, round.tables_along(link.board) + 1)
    played = MatchGame.objects.filter(rounds, board__in=boards, game__finished=True, **here)
    return played.select_related("game")
