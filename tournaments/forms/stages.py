"""The part of the settings form that makes the stages: a format, and finals if wanted."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.views.fields import number, tick
from tournaments.engine.formats import BRACKETS, FORMATS
from tournaments.engine.plan import Plan
from tournaments.forms.fields import match_length
from tournaments.models import Tournament
from tournaments.wording import FORMAT_LABELS

# Options of the finals that are not shared with a bracket played alone.
FINALS_OWN = {"best_of": "finals_best_of", "target": "finals_target"}
WITH_FINALS = ("round-robin", "swiss", "rotating")


class StagesForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"), choices=list(FORMAT_LABELS.items()), initial="round-robin"
    )
    groups = number(_("Groups"), least=1, initial=1)
    legs = number(_("Times that everyone meets"), least=1, initial=1)
    rounds = number(_("Rounds"), least=1, help_text=_("Empty: as many as suit the field."))
    stop_after = number(_("Stop after round"), least=1, help_text=_("Empty: play them all."))
    games_each = number(_("Or games for each player"), least=1)
    pairing = forms.ChoiceField(
        label=_("Tables are made"),
        required=False,
        choices=[("standings", _("By the standings")), ("schedule", _("On a fixed schedule"))],
    )
    partners = forms.ChoiceField(
        label=_("By the standings, partners are"),
        required=False,
        choices=[
            ("1-4", _("1st and 4th against 2nd and 3rd")),
            ("1-3", _("1st and 3rd against 2nd and 4th")),
        ],
    )
    clubs_apart = tick(_("Keep club mates apart where that can be done"))
    boards = number(
        _("Tables on which two squads meet"),
        least=1,
        help_text=_("Empty: as many as the smallest squad can fill."),
    )
    league = tick(_("A league: open all rounds at once, to be played in any order"))
    best_of = match_length(_("Each match"))
    finals = forms.ChoiceField(
        label=_("And then"),
        required=False,
        choices=[("", _("Nothing: the table decides")), *((b, FORMAT_LABELS[b]) for b in BRACKETS)],
    )
    advance = number(_("How many go through (from each group)"), least=1, initial=4)
    finals_best_of = match_length(_("Each match of the finals"))
    finals_target = number(_("Points to win a game in the finals, if different"), least=1)
    third_place = tick(_("A match for third place"))
    consolation = tick(_("A consolation bracket, so that early losers keep playing"))
    replay_final = tick(_("Replay the final if the losers' bracket wins it"), initial=True)

    def plans(self) -> tuple[Plan, ...]:
        values = self.cleaned_data
        is_squads = values["kind"] == Tournament.Kind.SQUADS
        return plans_from(values if is_squads else values | {"boards": None})

    def field_of(self, stage_field: str | None) -> str | None:
        """The box behind a field such as `stages.1.best_of`."""
        if not stage_field or not stage_field.startswith("stages."):
            return stage_field
        _stages, index, option = stage_field.split(".")
        return FINALS_OWN.get(option, option) if index != "0" else option


def plans_from(values: dict[str, Any]) -> tuple[Plan, ...]:
    """Boxes that belong to other formats are hidden on the page, and so left out here."""

    def plan(format: str, **own: Any) -> Plan:
        options = {name: values.get(name) for name in (*FORMATS[format].OPTIONS, "boards")} | own
        return Plan(format, **{name: v for name, v in options.items() if v not in (None, "")})

    first = values["format"]
    if first == "round-robin":
        values = values | {"rounds": values.get("stop_after")}
    if first not in WITH_FINALS or not values.get("finals"):
        return (plan(first, best_of=values.get("best_of")),)
    return (
        plan(first, best_of=values.get("best_of"), advance=values.get("advance")),
        plan(values["finals"], **{option: values.get(box) for option, box in FINALS_OWN.items()}),
    )


def values_from(plans: Sequence[Plan]) -> dict[str, Any] | None:
    """None for stages that the form cannot express, such as three in a row."""
    values = asdict(plans[0])
    if plans[0].format == "round-robin":
        values |= {"rounds": None, "stop_after": plans[0].rounds}
    if len(plans) > 1:
        finals = asdict(plans[1])
        values |= {name: finals[name] for name in FORMATS[plans[1].format].OPTIONS}
        values |= {box: finals[option] for option, box in FINALS_OWN.items()}
        values["finals"] = plans[1].format
    if plans_from(values) != tuple(plans):
        return None
    del values["target"]
    return values
