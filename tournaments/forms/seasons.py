"""A season's dates and how its tables are ordered."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from scoring.forms.rules import whole_numbers
from tournaments.engine.tiebreaks import NEED_ROUNDS
from tournaments.forms.fields import day_field, text
from tournaments.models import Season
from tournaments.wording import CRITERIA

MOST_PLACE_POINTS = 999
ORDINALS = (_("Order by"), _("If level, by"), _("Then by"), _("Last, by"))


class SeasonForm(forms.Form):
    name = text(_("Name"), required=True)
    start = day_field(_("First day"))
    end = day_field(_("Last day"))
    min_games = number(
        _("Games that a player needs for a place"), required=True, least=1, most=10_000
    )
    min_pair_games = number(
        _("Games that a pair needs for a place"), required=True, least=1, most=10_000
    )
    with_tournaments = tick(_("Count the games of tournaments too"))
    place_points = text(
        _("Points for places in tournaments (optional)"),
        500,
        help_text=_("For first, second and so on. For example: 10, 6, 4, 2"),
    )

    def __init__(self, data: Any, season: Season) -> None:
        criteria = {f"criterion_{n}": name for n, name in enumerate(season.criteria)}
        points = ", ".join(map(str, season.place_points))
        super().__init__(data, initial=vars(season) | criteria | {"place_points": points})
        offered = (name for name in CRITERIA if name not in NEED_ROUNDS)
        choices = [("", "—"), *((name, CRITERIA[name].name) for name in offered)]
        for n, label in enumerate(ORDINALS):
            self.fields[f"criterion_{n}"] = forms.ChoiceField(
                label=label, choices=choices, required=n == 0
            )

    def clean_place_points(self) -> list[int]:
        return whole_numbers(self.cleaned_data["place_points"], MOST_PLACE_POINTS)

    def clean(self) -> None:
        chosen = [self.cleaned_data.pop(f"criterion_{n}", "") for n in range(len(ORDINALS))]
        self.cleaned_data["criteria"] = list(filter(None, chosen))
