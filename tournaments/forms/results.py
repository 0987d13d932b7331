"""One game's result, copied from its sheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import MAX_NUMBER, number, tick
from scoring.models import Game, User
from scoring.services import results
from scoring.services.editing import Edit
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.services.play.sheets import Question, Written, enter_result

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
