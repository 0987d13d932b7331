"""The day and hour of a game."""

import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.forms.fields import tick
from scoring.models import Club, Game
from scoring.services.days import doubt_about, today


def day_field(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


def hour_field() -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=gettext_lazy("Hour (optional)"), widget=widget, required=False)


def hour_to_show(game: Game) -> datetime.time | None:
    """A game that was given a day and no hour is ordered by the instant it was typed."""
    return None if game.own_day and game.played_at.microsecond else game.hour


class DayForm(forms.Form):
    """Of `game`, or of a new one. Its `day` is None for a new game played now."""

    def __init__(self, club: Club, data: Any, game: Game | None = None) -> None:
        self.club, self.game, self.usual = club, game, game.day if game else today(club)
        super().__init__(data, initial={"date": self.usual, "hour": game and hour_to_show(game)})
        self.fields["date"] = day_field(_("Day"), required=bool(game))
        self.fields["hour"] = hour_field()

    def clean(self) -> None:
        day = self.cleaned_data.get("date") or self.usual
        self.hour = self.cleaned_data.get("hour")
        self.day = day if self.game or day != self.usual or self.hour is not None else None
        if day != self.usual and (doubt := doubt_about(self.club, day)):
            # The box is for this day alone: another odd one is asked about anew.
            self.fields[box := f"on_{day}"] = tick(_("Yes, that day"))
            if not self.data.get(box):
                self.add_error("date", doubt)
