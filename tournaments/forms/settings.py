"""A tournament's one form, for creating it and for changing it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.engine.rules import MAX_TARGET
from scoring.forms.fields import number, tick
from scoring.models import Club
from scoring.names import MAX_NAME
from scoring.services.house_rules import rules_choices, rules_for
from tournaments.engine.points import PointSystem
from tournaments.forms.entrants import PastedEntrants
from tournaments.forms.fields import MayVoid, day_field
from tournaments.forms.points import PointsForm
from tournaments.forms.stages import StagesForm, values_from
from tournaments.models import Tournament
from tournaments.services.event.settings import Settings

KEPT = "kept"


class SettingsForm(StagesForm, PointsForm, PastedEntrants, MayVoid):
    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME)
    kind = forms.ChoiceField(
        label=_("Who enters"), choices=Tournament.Kind.choices, initial=Tournament.Kind.PAIRS
    )
    rules = forms.ChoiceField(label=_("Rules"))
    target = number(_("Points to win a game"), least=1, help_text=_("Empty: as the rules say."))
    date = day_field(_("Date"), required=False)
    tables = number(_("Tables in the hall"), least=1, help_text=_("Empty: as many as are needed."))
    draws = tick(_("A game that the clock stops level is a draw"))

    def __init__(self, data: Any, club: Club, present: Settings | None = None) -> None:
        super().__init__(data, initial={"rules": club.default_rules, "date": club.day_of()})
        self.club, self.present = club, present
        choices: list[tuple[str, Any]] = list(rules_choices(club))
        self.has_stages = True
        if present:
            choices.insert(0, (KEPT, _("As they are")))
            stages = values_from(present.plans)
            self.has_stages = stages is not None
            self.fields["format"].required = self.has_stages
            self.initial = {
                **(stages or {}),
                **{name: getattr(present, name) for name in ("name", "kind", "date", "tables")},
                "rules": KEPT,
                "target": present.rules.target,
                "draws": present.draws_allowed,
            }
        self.fields["rules"].choices = choices  # type: ignore[attr-defined]
        self.add_points_fields(present.system if present else PointSystem())

    def show(self, values: Mapping[str, Any]) -> None:
        """Fills an unbound form, so that nothing is checked yet and nothing typed is lost."""
        self.initial = {**dict.fromkeys(self.fields, ""), **values}

    def clean_target(self) -> int | None:
        target: int | None = self.cleaned_data["target"]
        if target and target > MAX_TARGET:
            raise forms.ValidationError(_("At most %(most)d.") % {"most": MAX_TARGET})
        return target

    def clean(self) -> None:
        self.clean_points()

    def settings(self) -> Settings:
        values, present = self.cleaned_data, self.present
        kept = present is not None and values["rules"] == KEPT
        rules = present.rules if present and kept else rules_for(self.club, values["rules"])
        return Settings(
            name=values["name"],
            rules=replace(rules, target=values["target"] or rules.target),
            plans=present.plans if present and not self.has_stages else self.plans(),
            kind=values["kind"],
            system=self.system(),
            draws_allowed=values["draws"],
            tables=values["tables"],
            date=values["date"],
        )
