"""The planner on the new-tournament form."""

import datetime
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number
from tournaments.engine.plan import MAX_ENTRANTS, RANGES
from tournaments.engine.planner import Day, Proposal, propose
from tournaments.forms.fields import PointOrCommaField
from tournaments.forms.stages import values_from
from tournaments.importing.pasted import read_entrants
from tournaments.models import Tournament
from tournaments.wording import describe_plans


@dataclass(frozen=True)
class Option:
    proposal: Proposal
    title: str
    ends: datetime.time
    days_later: int

    @property
    def values(self) -> dict[str, Any]:
        """What choosing it puts in the form."""
        return {"finals": "", **(values_from(self.proposal.plans) or {})}


class PlannerForm(forms.Form):
    """It is sent with the settings form, and reads that form's list, kind and tables."""

    count = number(_("Entrants"), least=2, help_text=_("Empty: those in the list."))
    hours = PointOrCommaField(_("Hours of play"), 1000, initial=5)
    start = forms.TimeField(
        label=_("Start"),
        initial=datetime.time(10),
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    minutes = number(_("Minutes a game"), required=True, least=1, initial=45)
    tables = number(_("Tables in the hall"), least=1, help_text=_("Empty: as many as are needed."))
    boards = number("", least=1)
    kind = forms.ChoiceField(choices=Tournament.Kind.choices)
    pasted = forms.CharField(required=False)

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors:
            return
        values["count"] = values["count"] or len(read_entrants(values["pasted"], values["kind"]))
        if not 2 <= values["count"] <= MAX_ENTRANTS:
            message = _("Say how many will play: from 2 to %(most)d.") % {"most": MAX_ENTRANTS}
            self.add_error("count", message)

    def options(self) -> list[Option]:
        values, Kind = self.cleaned_data, Tournament.Kind
        boards = min(values["boards"] or 2, RANGES["boards"][1])
        day = Day(
            entrants=values["count"],
            minutes=int(values["hours"] * 60),
            minutes_a_game=values["minutes"],
            tables=values["tables"],
            boards=boards if values["kind"] == Kind.SQUADS else 1,
            rotating=values["kind"] == Kind.INDIVIDUALS and values["count"] > 3,
        )
        start = values["start"].hour * 60 + values["start"].minute
        options = []
        for proposal in propose(day):
            days, minute = divmod(start + proposal.minutes, 24 * 60)
            ends = datetime.time(*divmod(minute, 60))
            options.append(Option(proposal, describe_plans(proposal.plans), ends, days))
        return options
