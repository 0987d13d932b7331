"""Starting a club night, changing it, and ticking who came."""

import datetime
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number
from scoring.forms.names import NamesPlayers
from scoring.forms.refusals import attempt
from scoring.models import Club
from scoring.services.days import ask_if_odd
from scoring.views.seating_form import RulesForm
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.forms.fields import Asks, day_field, text
from tournaments.models import Night


class DayAndTablesForm(Asks):
    day = day_field(_("Day of play"))
    tables = number(
        _("Tables"), least=1, most=MAX_ENTRANTS, help_text=_("Leave it empty if there are enough.")
    )
    club: Any

    def clean_day(self) -> datetime.date | None:
        day = self.cleaned_data["day"]
        if day and day != self.initial.get("day"):
            with attempt(self):
                ask_if_odd(self.club, day, self.agreed)
        return day


class NightForm(RulesForm, DayAndTablesForm):
    method = forms.ChoiceField(
        label=_("How to seat people"),
        choices=Night.Method.choices,
        initial=Night.Method.LOT,
        widget=forms.RadioSelect,
    )

    def __init__(self, club: Club, data: Any, **options: Any) -> None:
        super().__init__(club, data, **options)
        # Today, if it is not given.
        self.fields["day"].required = False
        self.order_fields(["method", "tables", "rules", "target", "day"])

    def clean(self) -> dict[str, Any]:
        seating = {name: self.cleaned_data.get(name) for name in ("method", "tables", "day")}
        return seating | {"rules": self.chosen}


class ChangeNightForm(DayAndTablesForm):
    def __init__(self, data: Any, night: Night) -> None:
        super().__init__(data, initial={"day": night.day, "tables": night.tables})
        self.club = night.club
        self.fields["day"].help_text = _("Its games move with it.")
        if not night.is_open:
            self.fields["tables"].widget = forms.HiddenInput()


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
