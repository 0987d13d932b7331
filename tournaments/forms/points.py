"""The part of the settings form that says how the table is ordered."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.wording import CRITERIA

LEAST_CRITERIA_BOXES = 6
CREDITS = {
    "bye": _("A bye"),
    "forfeit_win": _("A forfeit, for the side present"),
    "forfeit_loss": _("A forfeit, for the side absent"),
}
GAME_POINTS = ("win", "margin", "wide_win", "pollona", "match_winner_only")


class PointsForm(forms.Form):
    capped = tick(_("Points for and against stop at the target in each game"))
    club_best = number(_("Entrants who count for their club"), least=1)
    match_win = number(_("Win"))
    match_draw = number(_("Draw"))
    match_loss = number(_("Loss"))
    pollona_match_points = number(_("Win with a pollona"))
    game_win = number(_("Win"))
    game_margin = number(_("Margin of a wide win"))
    game_wide_win = number(_("Wide win"))
    game_pollona = number(_("Pollona"))
    game_match_winner_only = tick(_("Only the winner of the match scores them"))

    def add_points_fields(self, system: PointSystem) -> None:
        choices = [("", "—"), *((name, capfirst(str(w.name))) for name, w in CRITERIA.items())]
        self.criteria_count = max(LEAST_CRITERIA_BOXES, len(system.criteria) + 1)
        for index in range(self.criteria_count):
            self.fields[f"criterion_{index}"] = forms.ChoiceField(
                label=_("Criterion %(number)d") % {"number": index + 1},
                choices=choices,
                required=False,
            )
        for name in CREDITS:
            self.fields[f"{name}_for"] = number(_("Points for"))
            self.fields[f"{name}_against"] = number(_("Points against"))
        self.initial = {**_values_from(system), **self.initial}

    def criteria_fields(self) -> list[forms.BoundField]:
        return [self[f"criterion_{index}"] for index in range(self.criteria_count)]

    def credit_fields(self) -> list[tuple[Any, forms.BoundField, forms.BoundField]]:
        return [(label, self[f"{n}_for"], self[f"{n}_against"]) for n, label in CREDITS.items()]

    def clean_points(self) -> None:
        for name in CREDITS:
            boxes = f"{name}_for", f"{name}_against"
            empty = [box for box in boxes if self.cleaned_data.get(box, 0) is None]
            if len(empty) == 1:
                self.add_error(empty[0], _("Fill in both figures, or neither."))

    def system(self, usual_criteria: tuple[str, ...]) -> PointSystem:
        """An empty box keeps the usual value."""
        typed = {name: value for name, value in self.cleaned_data.items() if value is not None}
        values = _values_from(PointSystem()) | typed
        credits: dict[str, Any] = {
            name: (values[f"{name}_for"], values[f"{name}_against"])
            for name in CREDITS
            if f"{name}_for" in typed
        }
        criteria = tuple(filter(None, (typed[field.name] for field in self.criteria_fields())))
        return PointSystem(
            criteria=criteria or usual_criteria,
            match_points=(values["match_win"], values["match_draw"], values["match_loss"]),
            pollona_match_points=values["pollona_match_points"],
            game_points=GamePoints(**{name: values[f"game_{name}"] for name in GAME_POINTS}),
            capped=values["capped"],
            club_best=values["club_best"],
            **credits,
        )


def _values_from(system: PointSystem) -> dict[str, Any]:
    values: dict[str, Any] = {f"criterion_{i}": name for i, name in enumerate(system.criteria)}
    values |= dict(zip(("match_win", "match_draw", "match_loss"), system.match_points, strict=True))
    values |= {f"game_{name}": getattr(system.game_points, name) for name in GAME_POINTS}
    for name in CREDITS:
        values[f"{name}_for"], values[f"{name}_against"] = getattr(system, name) or (None, None)
    plain = "capped", "pollona_match_points", "club_best"
    return values | {name: getattr(system, name) for name in plain}
