"""Every option of a set of rules, as a form."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from scoring.engine import rules as limits
from scoring.engine.rules import Bonus, Foul, Rules
from scoring.engine.tiles import full_set
from scoring.forms.fields import number, tick
from scoring.names import MAX_NAME, loose, tidy
from scoring.wording import extra_label, refusing
from scoring.wording.labels import EXTRA_LABELS
from scoring.wording.rules import OPTION_WORDS, SET_WORDS, SWITCH_WORDS, TABLE_WORDS

SPARE_ROWS = 2
USUAL_NAMES = {loose(label): name for name, label in EXTRA_LABELS.items()} | {"capicu": "capicua"}


def _one_of(
    label: Any, choices: Mapping[Any, Any], coerce: Any = str, required: bool = True
) -> forms.Field:
    # Choices that run to several lines need room between them.
    widget = forms.RadioSelect({"class": "stack"})
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, widget=widget, required=required
    )


def _effects(**choices: Any) -> forms.Field:
    return forms.ChoiceField(label=_("What it does"), choices=choices, required=False)


def whole_numbers(text: str, most: int) -> list[int]:
    """Reads a list such as "100, 75, 50". "1,000" must not pass as two numbers."""
    words = re.findall(r"[^,;\s]+", text)
    if not all(re.fullmatch("0|[1-9][0-9]*", word) and int(word) <= most for word in words):
        message = gettext("Write whole numbers up to %(most)s, with commas between them.")
        raise forms.ValidationError(message % {"most": most})
    return list(map(int, words))


class ExtraForm(forms.Form):
    """One bonus or foul. A row that is left empty, or ticked to be removed, gives none."""

    name = forms.CharField(label=_("Name"), max_length=limits.MAX_EXTRA_NAME, required=False)
    kind = _effects()
    amount = number(_("How much"), least=1, most=limits.MAX_EXTRA_POINTS)
    remove = tick(pgettext_lazy("bonus or foul", "Remove it"))

    @property
    def is_given(self) -> bool:
        return bool(self["name"].value() or self["amount"].value()) and not self["remove"].value()

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        return USUAL_NAMES.get(loose(name), name)

    def clean(self) -> None:
        for field in ("name", "kind", "amount"):
            if self.is_given and field not in self.errors and not self.cleaned_data.get(field):
                self.add_error(field, forms.Field.default_error_messages["required"])


class BonusForm(ExtraForm):
    kind = _effects(points=_("Adds points"), multiplier=_("Multiplies the hand"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["list"] = "usual-bonuses"

    def clean(self) -> None:
        super().clean()
        if self.is_given and not self.errors and self.cleaned_data["kind"] == "multiplier":
            most = limits.MAX_MULTIPLIER
            if not 2 <= self.cleaned_data["amount"] <= most:
                self.add_error("amount", gettext("Multiply by 2 to %(most)s.") % {"most": most})

    def extra(self) -> Bonus:
        values = self.cleaned_data
        return Bonus(values["name"], **{values["kind"]: values["amount"]})


class FoulForm(ExtraForm):
    kind = _effects(give=_("Adds to the opponents"), take=_("Takes from the offender"))

    def extra(self) -> Foul:
        values = self.cleaned_data
        return Foul(values["name"], values["amount"], values["kind"])


class RulesForm(forms.Form):
    name = forms.CharField(label=_("Name of these rules"), max_length=MAX_NAME)
    target = number(_("Points that win a game"), required=True, least=1, most=limits.MAX_TARGET)
    set = _one_of(_("Set of tiles"), SET_WORDS, int)
    table = _one_of(_("Who plays"), TABLE_WORDS)
    tiles = number(_("Tiles dealt to each player"), required=True, least=1)
    draw = tick(_("With fewer than four, a player who cannot play draws."))
    pays = _one_of(_("What a hand is worth"), OPTION_WORDS["pays"], required=False)
    in_a_row = tick(SWITCH_WORDS["in_a_row"])
    count = _one_of(_("Whose pips count"), OPTION_WORDS["count"])
    tranque = _one_of(_("Who wins a tranque"), OPTION_WORDS["tranque"])
    tie = _one_of(_("If the tranque is tied"), OPTION_WORDS["tie"])
    opening = _one_of(_("Who opens the next hand"), OPTION_WORDS["opening"])
    direction = _one_of(_("Direction of play"), OPTION_WORDS["direction"])
    double_first_hand = tick(SWITCH_WORDS["double_first_hand"])
    premiums = forms.CharField(
        label=_("Premiums for the first hands"),
        help_text=_("Points added to the winner of each, in order. For example: 100, 75, 50, 25"),
        max_length=200,
        required=False,
    )
    bonus_must_fit = tick(SWITCH_WORDS["bonus_must_fit"])

    usual_bonuses = tuple(EXTRA_LABELS.values())

    def __init__(self, data: QueryDict | None, rules: Rules, name: str) -> None:
        premiums = ", ".join(map(str, rules.premiums))
        initial = vars(rules) | {"name": name, "table": rules.table, "premiums": premiums}
        super().__init__(data, initial=initial)
        self.start_from = rules
        bonuses = [
            (each.name, "points" if each.points else "multiplier", each.points or each.multiplier)
            for each in rules.bonuses
        ]
        fouls = [(foul.name, foul.effect, foul.points) for foul in rules.fouls]
        self.bonus_rows = list(_rows(BonusForm, "bonus", data, bonuses))
        self.foul_rows = list(_rows(FoulForm, "foul", data, fouls))

    def clean_pays(self) -> str:
        """0.1.0's form had no such field."""
        return str(self.cleaned_data["pays"] or self.start_from.pays)

    def clean_premiums(self) -> tuple[int, ...]:
        return tuple(whole_numbers(self.cleaned_data["premiums"], limits.MAX_EXTRA_POINTS))

    def clean(self) -> None:
        values = self.cleaned_data
        if "table" in values:
            values["partners"] = values["table"] == "pairs"
            values["players"] = 4 if values["partners"] else int(values["table"])
        if values.keys() >= {"set", "players", "tiles"}:
            most = len(full_set(values["set"])) // values["players"]
            if values["tiles"] > most:
                message = gettext("This set has enough for %(most)s each at most.")
                self.add_error("tiles", message % {"most": most})
        for rows in (self.bonus_rows, self.foul_rows):
            _refuse_repeats([row for row in rows if row.is_given and row.is_valid()])
        if any(row.is_given and row.errors for row in (*self.bonus_rows, *self.foul_rows)):
            raise forms.ValidationError(gettext("Look at the bonuses and fouls marked below."))

    def chosen_rules(self) -> Rules:
        options = dict(self.cleaned_data)
        del options["name"], options["table"]
        with refusing():
            options["bonuses"] = tuple(row.extra() for row in self.bonus_rows if row.is_given)
            options["fouls"] = tuple(row.extra() for row in self.foul_rows if row.is_given)
            return replace(self.start_from, **options)


def _rows(
    kind: type[BonusForm | FoulForm],
    prefix: str,
    data: QueryDict | None,
    saved: list[tuple[str, str, int]],
) -> Iterator[Any]:
    """The saved rows and some empty ones; and any more that were on the page that was sent."""
    for index in range(limits.MAX_EXTRAS):
        initial = {}
        if index < len(saved):
            name, effect, amount = saved[index]
            initial = {"name": extra_label(name), "kind": effect, "amount": amount}
        if index < len(saved) + SPARE_ROWS or (data and f"{prefix}-{index}-name" in data):
            yield kind(data, prefix=f"{prefix}-{index}", initial=initial)


def _refuse_repeats(rows: list[ExtraForm]) -> None:
    names = [loose(row.cleaned_data["name"]) for row in rows]
    for index, row in enumerate(rows):
        if names[index] in names[:index]:
            row.add_error("name", gettext("This name is already in the list."))
