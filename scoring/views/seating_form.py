"""Choosing the rules of a game and who sits where."""

from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.rules import MAX_TARGET, Rules
from scoring.errors import BadInput
from scoring.forms.fields import number
from scoring.models import Club, Player, Seat, Team
from scoring.names import MAX_NAME, fold, tidy
from scoring.services.house_rules import rules_choices, rules_for
from scoring.services.roster import find_players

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


class SeatingForm(forms.Form):
    # The digest of the new names that the user has agreed to add.
    confirmed = forms.CharField(required=False)

    def __init__(self, club: Club, rules: Rules, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.club, self.rules = club, rules
        self.strangers: list[str] = []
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
        names = [name for side in self.sides for name in side]
        try:
            known = find_players(self.club, names)
        except BadInput as problem:
            raise ValidationError(problem.message) from None
        # A name given twice is for the service to refuse, with no question before.
        if len({known.get(fold(name), fold(name)) for name in names}) == len(names):
            strangers = [name for name in names if fold(name) not in known]
            if self.cleaned_data["confirmed"] != digest(strangers):
                self.strangers = strangers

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
    def agreement(self) -> str:
        return digest(self.strangers)

    @property
    def newcomers(self) -> list[tuple[str, list[str]]]:
        """Each new name, with the players that it might be a slip for."""
        names = {player.key: player.name for player in self.roster}
        return [
            (name, [names[key] for key in get_close_matches(fold(name), names, cutoff=0.75)])
            for name in self.strangers
        ]
