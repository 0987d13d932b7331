"""A league's nights, and one match's own."""

import datetime
from itertools import islice
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from scoring.forms.days import hour_field
from scoring.forms.fields import tick
from tournaments.engine.calendar import nights
from tournaments.engine.plan import MAX_ROUNDS
from tournaments.forms.fields import day_field, text
from tournaments.models import League
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot

# So many more nights than the season needs are shown, for those that will be off.
SPARE_NIGHTS = 8


class DaysField(forms.Field):
    """Dates that are ticked. Which are offered depends on the form's other boxes."""

    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> set[datetime.date]:
        if len(value or ()) > MAX_ROUNDS:
            raise forms.ValidationError(_("That is too many nights off."))
        return {day_field("").clean(each) for each in value or ()}


class CalendarForm(forms.Form):
    """It asks for the days first, and then shows their nights to tick."""

    first_day = day_field(_("First day of the season"))
    weekday = forms.TypedChoiceField(
        label=_("Matches are played on"),
        coerce=int,
        empty_value=None,
        required=False,
        choices=lambda: [
            ("", _("The same day of the week")),
            *((n, capfirst(day)) for n, day in WEEKDAYS.items()),
        ],
    )
    hour = hour_field()
    days_off = DaysField(label=_("Tick the nights with no play"), required=False)

    def __init__(self, data: Any, league: League, season: LeagueSnapshot) -> None:
        first = min(
            (r.date for each in season.divisions for r in each.rounds if r.date), default=None
        )
        super().__init__(data, initial={"first_day": first, "hour": league.hour})
        self._league, self.shown = league, ""
        lengths = (
            len(each.rounds) or stage.format.length(stage.plan, len(each.entrants))
            for each in season.divisions
            for stage in each.stages[:1]
        )
        self.rounds = max(lengths)
        if self.is_valid():
            self._offer_nights()

    def _offer_nights(self) -> None:
        values = self.cleaned_data
        day = values["first_day"].weekday() if values["weekday"] is None else values["weekday"]
        self.first_night = next(nights(values["first_day"], day))
        self.shown = str(self.first_night)
        if not self.data.get("shown"):
            values["days_off"] = self._league.nights_off
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data.setlist("days_off", self._league.days_off)
        count = self.rounds + len(values["days_off"]) + SPARE_NIGHTS
        offered = list(islice(nights(self.first_night, day), count))
        values["days_off"] = set(offered).intersection(values["days_off"])
        choices = [(str(night), capfirst(date_format(night, "D j M Y"))) for night in offered]
        self.fields["days_off"].widget.choices = choices

    @property
    def is_agreed(self) -> bool:
        """Whether the nights that were on screen are those of the days now typed."""
        return bool(self.shown) and self.data.get("shown") == self.shown


class MoveForm(forms.Form):
    date = day_field(_("Day"), required=False)
    postponed = tick(_("Postponed, with no new day yet"))
    hour = hour_field()
    venue = text(_("Venue"))

    def __init__(self, data: Any, fixture: Fixture) -> None:
        shown = {name: getattr(fixture, name) for name in ("date", "hour", "venue")}
        super().__init__(data, initial=shown | {"postponed": fixture.match.postponed})
        self._usual = {
            "date": fixture.round.date,
            "hour": fixture.usual_hour,
            "venue": fixture.teams[0].venue,
        }

    def clean(self) -> None:
        """What is as usual is not kept, so that it follows the calendar and the home team."""
        values = self.cleaned_data
        if values["postponed"] and values.get("date") and "date" in self.changed_data:
            if "postponed" in self.changed_data:
                self.add_error(
                    "date", _("Give a new date, or postpone it with none, but not both.")
                )
            values["postponed"] = False
        for name, usual in self._usual.items():
            if values.get(name) == usual:
                values[name] = None


class CupRoundForm(forms.Form):
    cup = forms.CharField(widget=forms.HiddenInput)
    number = forms.IntegerField(widget=forms.HiddenInput)
    date = day_field(_("Day"))
