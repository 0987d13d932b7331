"""A paper sheet as it is typed at the desk: a table and two totals."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.errors import BadInput
from scoring.forms.fields import MAX_NUMBER, WholeField, number
from scoring.models import User
from tournaments.forms.matches import TotalsForm
from tournaments.models import Tournament
from tournaments.services.play.sheets import Question, SheetEntry, Written

# Absent, ausente.
AWAY = "a"
PLACE = r"^[\w-]{1,32}\.[0-9]{1,2}\.[0-9]{1,2}\.\w{1,32}$"


class TotalField(WholeField):
    """Points, or the letter that stands for a side that did not come."""

    def __init__(self) -> None:
        invalid = gettext_lazy("Type the points in figures, or A if they were absent.")
        super().__init__(
            required=False, min_value=0, max_value=MAX_NUMBER, error_messages={"invalid": invalid}
        )

    def clean(self, value: Any) -> Any:
        return AWAY if str(value).strip().lower() == AWAY else super().clean(value)


class SheetForm(TotalsForm):
    """A sheet that is not saved has errors, or a `question` for the secretary."""

    # Empty if none was drawn when the sheet was typed.
    round = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    table = number(gettext_lazy("Table"))
    first = TotalField()
    second = TotalField()
    # What the secretary had in view: one game's names or, without JavaScript, the list of tables.
    place = forms.RegexField(PLACE, required=False)
    revision = forms.IntegerField(required=False, min_value=0, max_value=MAX_NUMBER)
    layout = forms.CharField(required=False)
    # An earlier sheet for the same game waits in the secretary's tray.
    follows_unsaved = forms.BooleanField(required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, auto_id=False)
        self.is_valid()
        seen = (self.cleaned_data.get(name) for name in ("round", "place", "revision"))
        self.entry = SheetEntry(tournament, *seen)  # type: ignore[arg-type]

    def clean(self) -> None:
        if not self.written.absent:
            self.need_both_totals()

    @property
    def written(self) -> Written:
        totals: list[Any] = [self.cleaned_data.get("first"), self.cleaned_data.get("second")]
        absent = [side for side, total in enumerate(totals, 1) if total == AWAY]
        return Written(totals, absent, self.cleaned_data["timed"])

    def save(self, user: User) -> bool:
        """Names are looked up even if a total is mistyped."""
        values, entry = self.cleaned_data, self.entry
        if self.errors.keys() & {"round", "place", "revision", "layout", "confirmed"}:
            raise BadInput(_("The request could not be read. Go back and try again."))
        if not entry.place and "table" in self.errors:
            return False
        was_shown = bool(entry.place) or entry.look_up(values["table"], values["layout"])
        link = entry.find_game()
        if self.errors:
            return False
        with self.asking():
            if not was_shown:
                raise Question("names", _("Are these the names on the sheet?"))
            edit = self.edit(user, entry.revision or 0)
            entry.save(link, self.written, edit, self.is_confirmed, values["follows_unsaved"])
        return not self.question
