"""The part of the settings form that makes the stages: a format, and finals if wanted."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from tournaments.engine.draw import Format
from tournaments.engine.formats.registry import FORMATS, format_of
from tournaments.engine.plan import Plan
from tournaments.engine.stages import SQUADS_OPTIONS
from tournaments.forms.fields import match_length
from tournaments.models import Tournament
from tournaments.wording import format_label

# Options of the finals that are not shared with a bracket played alone.
FINALS_OWN = {"best_of": "finals_best_of", "target": "finals_target"}
# Options that mean nothing to a stage played alone.
BETWEEN_STAGES = ("advance_extra", "seed_by")
# A league's own pages make its cups of two legs.
OF_A_CUP = ("legs", "return_games")


class FormatSelect(forms.Select):
    """Each option names its format's boxes, and the stylesheet shows them while it is chosen."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if format := FORMATS.get(value):
            then = [] if format.is_bracket else ["finals"]
            option["attrs"]["data-boxes"] = " ".join([*_boxes(format).values(), *then])
        return option


def _boxes(format: Format) -> dict[str, str]:
    """By option. Where everyone meets, a number of rounds means stopping early."""
    renamed = {"rounds": "stop_after"} if format.meets_all else {}
    options = (o for o in format.options if not (format.is_bracket and o in OF_A_CUP))
    return {option: renamed.get(option, option) for option in options}


def _choices(formats: Iterable[Format]) -> list[tuple[str, str]]:
    return [(format.name, format_label(format)) for format in formats]


class StagesForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: _choices(FORMATS.values()),
        initial=next(iter(FORMATS)),
        widget=FormatSelect,
    )
    # While it is empty, the stylesheet hides the boxes that need several.
    groups = number(_("Groups"), least=1)
    groups.widget.attrs["placeholder"] = "1"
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
    games_per_match = number(
        _("Games in a match"),
        least=1,
        help_text=_("All are played, and level is a draw. Empty: one on each table."),
    )
    singles = number(_("How many of them are singles"))
    league = tick(_("A league: open all rounds at once, to be played in any order"))
    best_of = match_length(_("Each match"))
    finals = forms.ChoiceField(
        label=_("And then"),
        required=False,
        choices=lambda: [
            ("", _("Nothing: the table decides")),
            *_choices(format for format in FORMATS.values() if format.is_bracket),
        ],
        widget=FormatSelect,
    )
    advance = number(_("How many go through (from each group)"), least=1, initial=4)
    advance_extra = number(
        _("And how many of the best of the rest"),
        help_text=_("The best of those next in line in their groups, such as the best thirds."),
    )
    seed_by = forms.ChoiceField(
        label=_("Seeds and byes in the finals"),
        required=False,
        choices=[
            ("group", _("By place in the group")),
            ("record", _("By record, across the groups")),
        ],
    )
    finals_best_of = match_length(_("Each match of the finals"))
    finals_target = number(_("Points to win a game in the finals, if different"), least=1)
    third_place = tick(_("A match for third place"))
    consolation = tick(_("A consolation bracket, so that early losers keep playing"))
    consolation_size = number(
        _("How many play the consolation"), least=2, help_text=_("Empty: all who can.")
    )
    replay_final = tick(_("Replay the final if the losers' bracket wins it"), initial=True)

    def plans(self) -> tuple[Plan, ...]:
        values = self.cleaned_data
        is_squads = values["kind"] == Tournament.Kind.SQUADS
        return plans_from(values if is_squads else values | dict.fromkeys(SQUADS_OPTIONS))

    def field_of(self, stage_field: str | None) -> str | None:
        """The box behind a field such as `stages.1.best_of`."""
        if stage_field == "forfeit_games":
            return "forfeit_present"
        if not stage_field or not stage_field.startswith("stages."):
            return stage_field
        _stages, index, option = stage_field.split(".")
        return FINALS_OWN.get(option, option) if index != "0" else option


def plans_from(values: dict[str, Any]) -> tuple[Plan, ...]:
    """Boxes that belong to other formats are hidden on the page, and so left out here."""

    def plan(format: str, **own: Any) -> Plan:
        boxes = _boxes(FORMATS[format]) | {name: name for name in SQUADS_OPTIONS}
        options = {option: values.get(box) for option, box in boxes.items()} | own
        if "groups" in options and not options["groups"]:
            options["advance_extra"] = None
        # The tick may be left from another format, and one group parts nobody.
        if "groups" in options and options["groups"] in (None, "", 1):
            options["clubs_apart"] = None
        if not options.get("consolation"):
            options["consolation_size"] = None
        return Plan(format, **{name: v for name, v in options.items() if v not in (None, "")})

    first = values["format"]
    if FORMATS[first].is_bracket or not values.get("finals"):
        return (plan(first, best_of=values.get("best_of"), **dict.fromkeys(BETWEEN_STAGES)),)
    return (
        plan(first, best_of=values.get("best_of"), advance=values.get("advance")),
        plan(values["finals"], **{option: values.get(box) for option, box in FINALS_OWN.items()}),
    )


def values_from(plans: Sequence[Plan]) -> dict[str, Any] | None:
    """None for stages that the form cannot express, such as three in a row."""
    values = asdict(plans[0])
    if format_of(plans[0]).meets_all:
        values |= {"rounds": None, "stop_after": plans[0].rounds}
    if len(plans) > 1:
        finals = asdict(plans[1])
        values |= {name: finals[name] for name in _boxes(format_of(plans[1]))}
        values |= {box: finals[option] for option, box in FINALS_OWN.items()}
        values["finals"] = plans[1].format
    if plans_from(values) != tuple(plans):
        return None
    del values["target"]
    usuals = ("groups", 1), ("advance_extra", 0), ("singles", 0)
    empty = (box for box, usual in usuals if values[box] == usual)
    return values | dict.fromkeys(empty)
