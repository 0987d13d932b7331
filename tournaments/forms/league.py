"""The dates of a league's rounds."""

import datetime
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number
from tournaments.forms.fields import day_field
from tournaments.models import Round


class DatesForm(forms.Form):
    every = number(
        _("Days between rounds"),
        most=366,
        help_text=_("With this, each round left empty follows the one before it."),
    )

    def __init__(self, data: Any, rounds: Sequence[Round]) -> None:
        super().__init__(data, initial={f"round_{round.number}": round.date for round in rounds})
        self.numbers = [round.number for round in rounds]
        for n in self.numbers:
            label = _("Round %(number)d") % {"number": n}
            self.fields[f"round_{n}"] = day_field(label, required=False)

    def dates(self) -> dict[int, datetime.date | None]:
        dates: dict[int, datetime.date | None] = {}
        every = self.cleaned_data["every"]
        for n in self.numbers:
            dates[n] = self.cleaned_data[f"round_{n}"]
            if not dates[n] and every is not None and (last := dates.get(n - 1)):
                dates[n] = last + datetime.timedelta(days=every)
        return dates
