"""Starting a club night, and ticking who came."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number
from scoring.models import Club
from scoring.views.seating_form import RulesForm
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.forms.entrants import NamesPlayers
from tournaments.forms.fields import text
from tournaments.models import Night


class NightForm(RulesForm):
    method = forms.ChoiceField(
        label=_("How to seat people"),
        choices=Night.Method.choices,
        initial=Night.Method.LOT,
        widget=forms.RadioSelect,
    )
    tables = number(
        _("Tables"), least=1, most=MAX_ENTRANTS, help_text=_("Leave it empty if there are enough.")
    )

    def clean(self) -> dict[str, Any]:
        seating = {name: self.cleaned_data.get(name) for name in ("method", "tables")}
        return seating | {"rules": self.chosen}


class ArrivalsForm(NamesPlayers):
    players = forms.MultipleChoiceField(
        label=_("Who has come?"), widget=forms.CheckboxSelectMultiple, required=False
    )
    pasted = text(_("Someone new? One name a line"), 20_000, widget=forms.Textarea({"rows": 2}))

    def __init__(self, data: Any, club: Club, here: Sequence[str]) -> None:
        super().__init__(data)
        everyone = list(club.players.values_list("pk", "name"))
        field: Any = self.fields["players"]
        field.choices = everyone
        # One who was ticked on another phone meanwhile is no error.
        field.widget.choices = [choice for choice in everyone if choice[0] not in here]

    @property
    def names(self) -> list[str]:
        return [line for line in self.cleaned_data["pasted"].splitlines() if line.strip()]
