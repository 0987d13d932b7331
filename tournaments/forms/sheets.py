"""A paper sheet as it is typed at the desk: a table and two totals."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.errors import BadInput, Conflict, Stale
from scoring.models import User
from scoring.names import MAX_NOTE
from scoring.views.fields import MAX_NUMBER, WholeField, number, tick
from tournaments import slots
from tournaments.book import Book
from tournaments.engine.by_hand import fingerprint
from tournaments.forms.fields import MayVoid
from tournaments.forms.results import ABSENT, ResultForm
from tournaments.models import MatchGame, Report, Tournament
from tournaments.reports import standing_report
from tournaments.sides import side_names
from tournaments.wording import game_label

# Absent, ausente.
AWAY = "a"


class TotalField(WholeField):
    """Points, or the letter that stands for a side that did not come."""

    def __init__(self) -> None:
        invalid = gettext_lazy("Type the points in figures, or A if they were absent.")
        super().__init__(
            required=False, min_value=0, max_value=MAX_NUMBER, error_messages={"invalid": invalid}
        )

    def clean(self, value: Any) -> Any:
        return AWAY if str(value).strip().lower() == AWAY else super().clean(value)


class SheetForm(MayVoid):
    """A sheet that is not saved has errors, or a `question` of some `kind` for the secretary."""

    # Empty if none was drawn when the sheet was typed.
    round = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    table = number(gettext_lazy("Table"))
    first = TotalField()
    second = TotalField()
    timed = tick(gettext_lazy("The clock stopped it"))
    reason = forms.CharField(
        label=gettext_lazy("Reason for the change"), required=False, max_length=MAX_NOTE
    )
    # What the secretary had in view: one game's names or, without JavaScript, the list of tables.
    place = forms.RegexField(r"^[\w-]{1,32}\.[0-9]{1,2}\.[0-9]{1,2}\.\w{1,32}$", required=False)
    revision = forms.IntegerField(required=False, min_value=0, max_value=MAX_NUMBER)
    layout = forms.CharField(required=False)
    confirmed = forms.CharField(required=False)
    # An earlier sheet for the same game waits in the secretary's tray.
    follows_unsaved = forms.BooleanField(required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, auto_id=False)
        self.tournament = tournament
        self.link: MatchGame | None = None
        self.report: Report | None = None
        self.names = [_("First side"), _("Second side")]
        self.kind = self.question = self.label = self.saved_by = self.standing = ""
        # The hidden boxes with which the sheet is sent again.
        carried = ("round", "place", "revision", "confirmed")
        self.carried: dict[str, Any] = {name: data.get(name, "") for name in carried}

    def clean(self) -> None:
        if not self.absent:
            for box in ("first", "second"):
                if self.cleaned_data.get(box, 0) is None:
                    self.add_error(box, _("Type the points; 0 if they made none."))

    @property
    def totals(self) -> list[Any]:
        return [self.cleaned_data.get("first"), self.cleaned_data.get("second")]

    @property
    def absent(self) -> list[int]:
        return [side for side, total in enumerate(self.totals, 1) if total == AWAY]

    @property
    def score(self) -> str:
        return slots.written(self.totals, self.absent, self.cleaned_data["timed"])

    def save(self, user: User) -> bool:
        """Raises the services' refusals. Names are looked up even if a total is mistyped."""
        self.is_valid()
        values = self.cleaned_data
        if self.errors.keys() & {"round", "place", "revision", "layout", "confirmed"}:
            raise BadInput(_("The request could not be read. Go back and try again."))
        was_shown = bool(values["place"]) or self._look_up_table()
        if not values["place"]:
            return False
        self.link = link = self._find_game()
        if self.errors:
            return False
        if not was_shown:
            return self._ask("names", _("Are these the names on the sheet?"))
        if link.game.finished and self._repeats(link):
            return True
        if link.game.finished and not values["reason"]:
            return self._clash(link)
        report = standing_report(link.game)
        if report and report.sheet["totals"] != self.totals and not values["reason"]:
            return self._clash_with_table(report)
        return self._write(link, user)

    def _clash_with_table(self, report: Report) -> bool:
        self.report, self.standing, self.carried["revision"] = report, str(report), report.revision
        return self._ask("clash", _("The table has reported a different result."))

    def _look_up_table(self) -> bool:
        """Answers whether the page that sent the sheet showed the game that was found."""
        values, book = self.cleaned_data, Book(self.tournament)
        if values["round"] is None:
            if not (in_play := book.in_play):
                raise Conflict(_("No round is drawn. Save this again when one is."))
            values["round"] = self.carried["round"] = in_play.number
        round = next((round for round in book.rounds if round.number == values["round"]), None)
        tables = slots.slots_by_table(book, round) if round else {}
        if values.get("table") in tables:
            slot = slots.due(tables[values["table"]])
            found = {"place": slot.place, "revision": slot.revision}
            values.update(found)
            self.carried.update(found)
        elif values.get("table") is not None:
            message = _("Nobody plays at table %(table)d in round %(round)d.")
            self.add_error("table", message % values)
        elif "table" in values:
            self.add_error("table", _("Type the number of the table."))
        return bool(values["layout"] == slots.layout_of(tables))

    def _find_game(self) -> MatchGame:
        """The revision covers what follows: seating other entrants at a game renews it."""
        match_id, board, number, seating = self.cleaned_data["place"].split(".")
        match = self.tournament.matches.select_related("round__stage").filter(pk=match_id).first()
        rows = list(match.appearances.values_list("side", "entrant")) if match else []
        first, second = (tuple(entrant for at, entrant in rows if at == side) for side in (1, 2))
        if match is None or fingerprint([(first, second)]) != seating:
            self.carried.update(place="", revision="")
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

    def _repeats(self, link: MatchGame) -> bool:
        game = link.game
        return bool(game.absent == self.absent and (self.absent or game.totals == self.totals))

    def _write(self, link: MatchGame, user: User) -> bool:
        values = self.cleaned_data | {"revision": self.cleaned_data["revision"] or 0}
        answer = "-".join(map(str, self.totals))
        if values["confirmed"] != answer and (doubt := self._doubt_whose(link)):
            self.carried["confirmed"] = answer
            return self._ask("doubt", doubt)
        values["outcome"] = next((k for k, v in ABSENT.items() if v == self.absent), "totals")
        if self.absent:
            values["first"] = values["second"] = None
        result = ResultForm(values, link.game, self.names)
        result.full_clean()
        try:
            if result.save(user):
                return True
        except Stale:
            return self._clash(link)
        except BadInput as problem:
            if problem.field == "reason" and not values["reason"]:
                return self._clash(link)
            if problem.details.get("code") == "below-target":
                return self._ask("clock", problem.message)
            raise
        self.carried["confirmed"] = answer
        return self._ask("doubt", result.doubt)

    def _doubt_whose(self, link: MatchGame) -> str:
        """Where a table has several games, a sheet may be meant for another of them."""
        round = link.match.round
        if self.cleaned_data["follows_unsaved"] and (
            round.best_of > 1 or round.matches.filter(table=None, finished=False).exists()
        ):
            return _(
                "An earlier sheet for this game is not saved. Does this one replace it? "
                "If it is for the table's next game, discard it and type it after mending that one."
            )
        if self._repeats_another(link):
            return _(
                "Another game at this table already has this very result. "
                "Is this a different sheet?"
            )
        return ""

    def _repeats_another(self, link: MatchGame) -> bool:
        """The same sheet typed twice would pass for the table's next game."""
        match, round = link.match, link.match.round
        here = {"match__table": match.table} if match.table else {"match": match}
        rounds, plan = Q(match__round=round), round.stage.plan
        # The last sheet of a round takes the desk into one that was drawn ahead.
        if not (round.stage.format.waits(plan) or round.matches.filter(finished=True).exists()):
            rounds |= Q(match__round__stage=round.stage_id, match__round__number=round.number - 1)
        # A deciding game is played at the first board's table.
        boards = (link.board, round.tables_along(link.board) + 1)
        played = MatchGame.objects.filter(rounds, board__in=boards, game__finished=True, **here)
        return any(self._repeats(other) for other in played.select_related("game"))

    def _clash(self, link: MatchGame) -> bool:
        game = link.game
        game.refresh_from_db()
        self.carried["revision"] = game.revision
        if not game.started:
            message = _("This game changed after it was shown, and has no result now. Save yours?")
            return self._ask("doubt", message)
        change = game.changes.select_related("user").first()
        self.saved_by = str(change.user) if change and change.user else ""
        self.standing = slots.score_of(game)
        if game.finished:
            return self._ask("clash", _("This game already has a different result."))
        return self._ask("clash", _("This game is being scored hand by hand."))

    def _ask(self, kind: str, question: str) -> bool:
        self.kind, self.question = kind, question
        return False
