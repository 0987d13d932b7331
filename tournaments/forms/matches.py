"""Forms for one match: its games' results, restoring one, and who sits in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import MAX_NUMBER, number, tick
from scoring.models import Game, Player, User
from scoring.queries.history import score_line, summary_of
from scoring.services import results
from scoring.services.editing import Edit
from tournaments.forms.entrants import NamesPlayers
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.models import Appearance, Match
from tournaments.services.play.restoring import Restoration
from tournaments.services.play.sheets import Question, Written, enter_result
from tournaments.wording import game_label

ABSENT = {"absent-1": [1], "absent-2": [2], "absent-both": [1, 2]}


class TotalsForm(MayVoid):
    """What a result has beside its totals, `first` and `second`."""

    timed = tick(_("The clock stopped it"))
    reason = reason_field(_("Reason for the change"))
    # The score that was asked about, and that sending it again confirms.
    confirmed = forms.CharField(required=False)
    question: Question | None = None

    def need_both_totals(self) -> None:
        for box in ("first", "second"):
            if self.cleaned_data.get(box, 0) is None:
                self.add_error(box, _("Type the points; 0 if they made none."))

    @property
    def score(self) -> str:
        return f"{self.cleaned_data['first']}-{self.cleaned_data['second']}"

    @property
    def is_confirmed(self) -> bool:
        return bool(self.cleaned_data["confirmed"] == self.score)

    @property
    def confirming(self) -> str:
        """What `confirmed` holds when the form is sent again."""
        doubted = self.question and self.question.kind == "doubt"
        return self.score if doubted else self["confirmed"].value() or ""

    def edit(self, user: User, revision: int) -> Edit:
        values = self.cleaned_data
        return Edit(user, values["reason"], revision, void_later=values["void_later"])

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except Question as question:
            self.question = question


class ResultForm(TotalsForm):
    # The engine says whether these rules let a foul take a side below nothing.
    first = number("", least=-MAX_NUMBER)
    second = number("", least=-MAX_NUMBER)
    outcome = forms.ChoiceField(choices=[(name, name) for name in ("totals", "clear", *ABSENT)])
    revision = forms.IntegerField(min_value=0, max_value=MAX_NUMBER)

    def __init__(self, data: Any, game: Game, names: Sequence[str]) -> None:
        initial: dict[str, Any] = {"timed": game.timed}
        if game.finished and not game.absent:
            initial["first"], initial["second"] = game.totals
        super().__init__(data, initial=initial, auto_id=f"{game.pk}-%s")
        self.game, self.names = game, names
        self.fields["first"].label, self.fields["second"].label = names

    def clean(self) -> None:
        if self.cleaned_data.get("outcome") == "totals":
            self.need_both_totals()

    def save(self, user: User) -> Game | None:
        """None if there is a `question` first."""
        values, edit = self.cleaned_data, self.edit(user, self.cleaned_data["revision"])
        if values["outcome"] == "clear":
            return results.clear_result(game=self.game, edit=edit)
        absent = ABSENT.get(values["outcome"], [])
        written = Written([values["first"], values["second"]], absent, values["timed"])
        with self.asking():
            return enter_result(self.game, written, edit, self.names, confirmed=self.is_confirmed)
        return None


class LineupForm(NamesPlayers):
    def __init__(self, data: Any, match: Match, appearance: Appearance) -> None:
        super().__init__(data, auto_id=f"{appearance.entrant_id}-%s")
        self.entrant = appearance.entrant
        self.squad = [member.player for member in self.entrant.members.select_related("player")]
        chosen = Player.objects.in_bulk(appearance.lineup or [])
        seated: Sequence[Player] = [chosen[p] for p in appearance.lineup or () if p in chosen]
        names = [player.name for player in seated or self.squad]
        size, boards = match.tournament.side_size, match.round.boards
        for index in range(size * boards):
            board, seat = divmod(index, size)
            label = _("Player %(number)d") % {"number": seat + 1}
            if boards > 1:
                table = _("Table %(number)d") % {"number": (match.table or 1) + board}
                label = f"{table} · {label}"
            self.fields[f"player_{index}"] = forms.CharField(
                label=label,
                initial=names[index] if index < len(names) else "",
                widget=forms.TextInput({"list": f"squad-{self.entrant.pk}", "autocomplete": "off"}),
            )

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    def players(self) -> list[str]:
        return [self.cleaned_data[field.name] for field in self.seats()]


class RestoreForm(MayVoid):
    """Each choice holds the revision that was on the screen, so a newer result is never lost."""

    game = forms.RegexField(r"^\w+:[0-9]{1,9}$", label=_("Which game was it?"), max_length=40)
    reason = reason_field()

    def __init__(self, data: Any, plan: Restoration) -> None:
        self.standing = {}
        for link in plan.links:
            game, match = link.game, link.match
            label = game_label(match.round, match.table, match.key, link.board, link.number)
            score = score_line(summary_of(game), plan.sides) if game.started else _("no result")
            self.standing[f"{game.pk}:{game.revision}"] = label, score
        super().__init__(data)
        choices = [(key, f"{label}: {score}") for key, (label, score) in self.standing.items()]
        self.only = next(iter(self.standing.items())) if len(choices) == 1 else None
        self.fields["game"].widget = forms.RadioSelect(choices=choices)

    def clean(self) -> None:
        if chosen := self.cleaned_data.pop("game", ""):
            game, revision = chosen.split(":")
            self.cleaned_data |= {"game_id": game, "revision": int(revision)}
