"""One game's result, copied from its sheet."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from scoring.engine.unusual import unusual_totals
from scoring.models import Game, User
from scoring.names import MAX_NOTE
from scoring.services import results
from scoring.services.editing import Edit
from scoring.services.sheet import rules_of
from scoring.views.fields import MAX_NUMBER, number, tick
from scoring.wording import say
from tournaments.forms.fields import MayVoid

ABSENT = {"absent-1": [1], "absent-2": [2], "absent-both": [1, 2]}


class ResultForm(MayVoid):
    # The engine says whether these rules let a foul take a side below nothing.
    first = number("", least=-MAX_NUMBER)
    second = number("", least=-MAX_NUMBER)
    timed = tick(_("The clock stopped it"))
    reason = forms.CharField(label=_("Reason for the change"), required=False, max_length=MAX_NOTE)
    outcome = forms.ChoiceField(choices=[(name, name) for name in ("totals", "clear", *ABSENT)])
    revision = forms.IntegerField(min_value=0, max_value=MAX_NUMBER)
    # The unusual score that was pointed out, and that sending it again confirms.
    confirmed = forms.CharField(required=False)

    def __init__(self, data: Any, game: Game, names: Sequence[str]) -> None:
        initial: dict[str, Any] = {"timed": game.timed}
        if game.finished and not game.absent:
            initial["first"], initial["second"] = game.totals
        super().__init__(data, initial=initial, auto_id=f"{game.pk}-%s")
        self.game, self.names = game, names
        self.fields["first"].label, self.fields["second"].label = names
        self.doubt = ""

    def clean(self) -> None:
        if self.cleaned_data.get("outcome") == "totals":
            for box in ("first", "second"):
                if self.cleaned_data.get(box, 0) is None:
                    self.add_error(box, _("Type the points; 0 if they made none."))

    @property
    def score(self) -> str:
        return f"{self.cleaned_data['first']}-{self.cleaned_data['second']}"

    def save(self, user: User) -> Game | None:
        """None if the score is unusual and must be confirmed first; `doubt` then says why."""
        values, game = self.cleaned_data, self.game
        edit = Edit(user, values["reason"], values["revision"], void_later=values["void_later"])
        if values["outcome"] == "clear":
            return results.clear_result(game=game, edit=edit)
        if values["outcome"] in ABSENT:
            return results.set_forfeit(game=game, absent=ABSENT[values["outcome"]], edit=edit)
        totals = [values["first"], values["second"]]
        with transaction.atomic():
            saved = results.set_totals(game=game, totals=totals, timed=values["timed"], edit=edit)
            unusual = unusual_totals(rules_of(game), totals)
            if unusual and saved.revision != game.revision and values["confirmed"] != self.score:
                # Asked only of a score that would be accepted, so that one answer is enough.
                transaction.set_rollback(True)
                self.doubt = say(unusual, sides=self.names)
                return None
        return saved
