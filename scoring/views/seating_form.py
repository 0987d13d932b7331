"""Choosing the rules of a game and who sits where."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scoring.engine.rules import MAX_TARGET, Rules
from scoring.forms.fields import number
from scoring.forms.names import NamesPlayers
from scoring.models import Club, Player, Seat, Team
from scoring.names import MAX_NAME, fold, tidy
from scoring.services.house_rules import rules_choices, rules_for

RECENT_SEATS = 200


class RulesForm(forms.Form):
    def __init__(self, club: Club | None, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.club = club
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            choices=rules_choices(club),
            initial=club.default_rules if club else "cuban",
        )
        self.fields["target"] = number(
            _("Play to"),
            least=1,
            most=MAX_TARGET,
            help_text=_("Leave it empty for the usual target of these rules."),
        )

    @property
    def chosen(self) -> Rules:
        """The rules to lay the table for, even while the form has errors."""
        data = self.cleaned_data if self.is_valid() else {}
        choice = self["rules"].value()
        if "rules" in self.errors:
            choice = self.fields["rules"].initial
        rules = rules_for(self.club, choice)
        return replace(rules, target=data.get("target") or rules.target)


class SeatingForm(NamesPlayers):
    agrees_by = "confirmed"

    def __init__(self, club: Club, rules: Rules, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.club, self.rules = club, rules
        teams = club.teams.select_related("first", "second") if rules.partners else []
        self.teams: dict[str, Team] = {team.pk: team for team in sorted(teams, key=str)}
        for seat in rules.seats:
            label = _("Player %(number)s") % {"number": seat}
            field = forms.CharField(label=label, max_length=MAX_NAME, required=False)
            field.widget.attrs |= {"list": "roster", "autocomplete": "off", "class": "seat-name"}
            self.fields[f"seat_{seat}"] = field
        for side in range(1, rules.sides + 1):
            choices = [(pk, str(team)) for pk, team in self.teams.items()]
            self.fields[f"team_{side}"] = forms.ChoiceField(choices=choices, required=False)

    @property
    def layout(self) -> list[tuple[list[forms.BoundField], forms.BoundField]]:
        """By side: the fields of its seats, and of its team."""
        return [
            ([self[f"seat_{seat}"] for seat in self.rules.seats_of(side)], self[f"team_{side}"])
            for side in range(1, self.rules.sides + 1)
        ]

    @cached_property
    def roster(self) -> list[Player]:
        """The club's players. Those who played last come first, as likely to be at the table."""
        seats = Seat.objects.filter(game__club=self.club).order_by("-id")
        recent = dict.fromkeys(seats.values_list("player", flat=True)[:RECENT_SEATS])
        places = {player: place for place, player in enumerate(recent)}
        return sorted(self.club.players.all(), key=lambda each: places.get(each.pk, RECENT_SEATS))

    def clean(self) -> None:
        if self.errors:
            return
        self.sides = [self._names(seats, team) for seats, team in self.layout]
        if self.errors:
            return
        if names := self.settled(self.club, [name for side in self.sides for name in side]):
            seated = iter(names)
            self.sides = [[next(seated) for _name in side] for side in self.sides]
        elif self.question and (twice := self.question.repeated):
            self.question = None
            message = _("%(name)s is named twice. Each player has one seat, on one side.")
            raise ValidationError(message % {"name": twice[0]})

    def _names(self, seats: list[forms.BoundField], team_field: forms.BoundField) -> list[str]:
        names = [tidy(self.cleaned_data[seat.name]) for seat in seats]
        if team := self.teams.get(self.cleaned_data[team_field.name]):
            if any(names):
                self.add_error(seats[0].name, _("Choose a team or type two names, not both."))
            return [team.first.name, team.second.name]
        for seat, name in zip(seats, names, strict=True):
            if not fold(name):
                self.add_error(seat.name, _("A name is needed."))
        return names

    @property
    def strangers(self) -> list[str]:
        """The names that the page must ask about before anyone is seated."""
        return self.question.unsettled if self.question else []
