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
from tournaments.engine.formats.registry import format_of
from tournaments.engine.points import PointSystem
from tournaments.forms.discipline import DisciplineForm, discipline_values
from tournaments.forms.entrants import PastedEntrants
from tournaments.forms.fields import MayVoid, day_field
from tournaments.forms.points import PointsForm
from tournaments.forms.stages import StagesForm, values_from
from tournaments.forms.targets import check_carried
from tournaments.models import Tournament
from tournaments.queries.clock import MAX_MINUTES
from tournaments.queries.settings import Settings

KEPT = "kept"
CLOCK = ("round_minutes", "warning_minutes", "one_more_hand")


class SettingsForm(StagesForm, PointsForm, DisciplineForm, PastedEntrants, MayVoid):
    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME)
    kind = forms.ChoiceField(
        label=_("Who enters"), choices=Tournament.Kind.choices, initial=Tournament.Kind.PAIRS
    )
    rules = forms.ChoiceField(label=_("Rules"))
    target = number(_("Points to win a game"), least=1, help_text=_("Empty: as the rules say."))
    date = day_field(_("Date"), required=False)
    tables = number(_("Tables in the hall"), least=1, help_text=_("Empty: as many as are needed."))
    draws = tick(_("A game that the clock stops level is a draw"))
    round_minutes = number(
        _("Minutes a round"), least=1, most=MAX_MINUTES, help_text=_("Empty: no time limit.")
    )
    warning_minutes = number(
        _("A warning sounds after (minutes)"),
        least=1,
        most=MAX_MINUTES,
        help_text=_("Counted from the round's start. Empty: 5 minutes before its end."),
    )
    one_more_hand = tick(_("One more hand after time is up"))

    def __init__(
        self, data: Any, club: Club, present: Settings | None = None, *, creating: bool = False
    ) -> None:
        """In `creating` a tournament, the `present` settings are those of its template."""
        super().__init__(data, initial={"rules": club.default_rules, "date": club.day_of()})
        self.club, self.present = club, present
        choices: list[tuple[str, Any]] = list(rules_choices(club))
        self.has_stages = True
        if present:
            choices.insert(0, (KEPT, _("As in the template") if creating else _("As they are")))
            stages = values_from(present.plans)
            self.has_stages = stages is not None
            self.fields["format"].required = self.has_stages
            self.initial = {
                **(stages or {}),
                **{name: getattr(present, name) for name in ("name", "kind", "tables", *CLOCK)},
                "date": present.date or club.day_of(),
                **discipline_values(present.discipline),
                "rules": KEPT,
                "target": present.rules.target,
                "draws": present.draws_allowed,
            }
        self.fields["rules"].choices = choices  # type: ignore[attr-defined]
        system = present.system if present else PointSystem(criteria=())
        # Left empty, they follow the format that is chosen.
        if creating and present and system.criteria == format_of(present.plans[0]).criteria:
            system = replace(system, criteria=())
        self.add_points_fields(system)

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
        plans = present.plans if present and not self.has_stages else self.plans()
        if present:
            check_carried(values["target"], present.rules, rules, "target")
        if present and self.has_stages:
            check_carried(plans[-1].target, present.rules, rules, "finals_target")
        # A page of 0.1.0 has no boxes for the clock.
        clock = vars(present) if present and "round_minutes" not in self.data else values
        return Settings(
            name=values["name"],
            rules=replace(rules, target=values["target"] or rules.target),
            plans=plans,
            kind=values["kind"],
            system=self.system(format_of(plans[0]).criteria),
            draws_allowed=values["draws"],
            tables=values["tables"],
            date=values["date"],
            discipline=self.discipline(),
            **{name: clock[name] for name in CLOCK},
        )
