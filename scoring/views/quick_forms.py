"""What a table with no club chooses for itself: its rules, and its sides' names."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.models import Game
from scoring.queries.lineup import players_named, usual_names
from scoring.queries.sheet import rules_of
from scoring.services.quick import MAX_SIDE_NAME
from scoring.views.seating_form import RulesForm
from scoring.wording.rules import TABLE_WORDS


class QuickRulesForm(RulesForm):
    def __init__(self, now: Rules, data: Any = None) -> None:
        # What is usual stays out of its box, so that other rules bring their own.
        usual = PRESETS[now.preset]
        target = None if now.target == usual.target else now.target
        players = "" if now.table == usual.table else now.table
        initial = {"rules": now.preset, "target": target, "players": players}
        super().__init__(None, data, initial=initial)
        self.fields["players"] = forms.ChoiceField(
            label=_("Who plays"),
            choices={"": _("As usual in these rules"), **TABLE_WORDS},
            required=False,
        )
        self.order_fields(["rules", "players"])

    @property
    def chosen(self) -> Rules:
        rules = super().chosen
        return rules.at_table(self.cleaned_data["players"] or rules.table)


class NamesForm(forms.Form):
    def __init__(self, game: Game, data: Any = None) -> None:
        given = {f"name_{side}": name for side, name in enumerate(game.side_names, 1)}
        super().__init__(data, initial=given)
        rules = rules_of(game)
        for side, usual in enumerate(usual_names(rules.sides, rules.partners), 1):
            field = forms.CharField(label=usual, max_length=MAX_SIDE_NAME, required=False)
            field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "words"}
            self.fields[f"name_{side}"] = field


def seats_by_names(game: Game) -> dict[str, str]:
    """A start for the form that seats a claimed game: “Ana y Luis” are two players."""
    rules = rules_of(game)
    seats: dict[str, str] = {}
    for side, name in enumerate(game.side_names, 1):
        players = zip(rules.seats_of(side), players_named(name, rules), strict=False)
        seats |= {f"seat_{seat}": player for seat, player in players}
    return seats
