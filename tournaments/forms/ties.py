"""Settling a tie from the desk, and opening it again."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import MayVoid
from tournaments.forms.rounds import ReasonForm
from tournaments.queries.qualifiers import standing_settlements
from tournaments.queries.snapshot import Snapshot


class UnsettleForm(ReasonForm, MayVoid):
    settlement = forms.TypedChoiceField(label=_("The order"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: Any, snapshot: Snapshot) -> None:
        super().__init__(data)
        self.choices = [
            (
                each.pk,
                f"{each.get_method_display()}: "
                + " › ".join(snapshot.name([entrant]) for entrant in each.entrants),
            )
            for each in standing_settlements(snapshot)
        ]
        self.fields["settlement"].choices = self.choices  # type: ignore[attr-defined]
        self.initial = {"settlement": self.choices[-1][0] if self.choices else None}
