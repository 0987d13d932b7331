"""The part of the settings form that says how the table is ordered."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from scoring.errors import BadInput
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


class MatchPointsForm(forms.Form):
    """What a match is worth: the part that a league's form has too."""

    match_win = number(_("Win"))
    match_draw = number(_("Draw"))
    match_loss = number(_("Loss"))
    narrow_loss_points = number(_("Loss by one game"))
    match_points_per_game = number(_("And for each game won"))
    forfeit_present = number(_("Games for the team that came"))
    forfeit_absent = number(_("Games for the absent team"))

    def match_points(self) -> dict[str, Any]:
        """As fields of `PointSystem`. An empty box keeps the usual value."""
        values = match_values(PointSystem()) | _typed(self)
        present, absent = values["forfeit_present"], values["forfeit_absent"]
        if present is None and absent is not None:
            raise BadInput(_("Fill in both figures, or neither."), "forfeit_present")
        return {
            "match_points": (values["match_win"], values["match_draw"], values["match_loss"]),
            "narrow_loss_points": values["narrow_loss_points"],
            "match_points_per_game": values["match_points_per_game"] or 0,
            "forfeit_games": None if present is None else (present, absent or 0),
        }


def _typed(form: forms.Form) -> dict[str, Any]:
    return {name: value for name, value in form.cleaned_data.items() if value is not None}


def match_values(system: PointSystem) -> dict[str, Any]:
    values: dict[str, Any] = {"narrow_loss_points": system.narrow_loss_points}
    values["match_points_per_game"] = system.match_points_per_game or None
    values["forfeit_present"], values["forfeit_absent"] = system.forfeit_games or (None, None)
    return values | dict(
        zip(("match_win", "match_draw", "match_loss"), system.match_points, strict=True)
    )


class PointsForm(MatchPointsForm):
    capped = tick(_("Points for and against stop at the target in each game"))
    club_best = number(_("Entrants who count for their club"), least=1)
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
        typed = _typed(self)
        values = _values_from(PointSystem()) | typed
        credits: dict[str, Any] = {
            name: (values[f"{name}_for"], values[f"{name}_against"])
            for name in CREDITS
            if f"{name}_for" in typed
        }
        criteria = tuple(filter(None, (typed[field.name] for field in self.criteria_fields())))
        return PointSystem(
            criteria=criteria or usual_criteria,
            pollona_match_points=values["pollona_match_points"],
            game_points=GamePoints(**{name: values[f"game_{name}"] for name in GAME_POINTS}),
            capped=values["capped"],
            club_best=values["club_best"],
            **self.match_points(),
            **credits,
        )


def _values_from(system: PointSystem) -> dict[str, Any]:
    values: dict[str, Any] = {f"criterion_{i}": name for i, name in enumerate(system.criteria)}
    values |= match_values(system)
    values |= {f"game_{name}": getattr(system.game_points, name) for name in GAME_POINTS}
    for name in CREDITS:
        values[f"{name}_for"], values[f"{name}_against"] = getattr(system, name) or (None, None)
    plain = "capped", "pollona_match_points", "club_best"
    return values | {name: getattr(system, name) for name in plain}
