"""Entrants, pasted as a list or picked from the club."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.errors import BadInput
from scoring.forms.names import Listed, NamesPlayers
from scoring.models import Club, Team
from scoring.services.teams import named_teams
from tournaments.engine.facts import Pause
from tournaments.importing.numbers import Numbers
from tournaments.importing.pasted import NewEntrant, read_entrants
from tournaments.models import Entrant, Tournament
from tournaments.models.entrant import number_tag
from tournaments.queries.finding import Finder
from tournaments.services.core.entering import check_entrant_count

MAX_PASTED = 500_000


def missed_rounds() -> forms.ChoiceField:
    return forms.TypedChoiceField(
        empty_value=Pause.LOSS,
        label=_("The rounds that they missed count as"),
        required=False,
        choices=[(Pause.LOSS, _("Losses")), (Pause.HALF, _("Draws")), (Pause.ABSENT, _("Nothing"))],
    )


class EntrantField(forms.CharField):
    """Takes a number or a name, and gives the id. Its page includes parts/entrant_names.html."""

    def __init__(
        self, finder: Finder, label: Any, entrant: Entrant | None = None, *, required: bool = True
    ) -> None:
        super().__init__(
            label=label,
            initial=finder.text_for(entrant) if entrant else "",
            required=required,
            max_length=500,
            widget=forms.TextInput({"list": "entrant-names", "autocomplete": "off"}),
        )
        self.finder = finder

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return self.finder.one(text).pk if text else ""
        except BadInput as problem:
            raise forms.ValidationError(problem.message) from None


class PastedEntrants(NamesPlayers):
    pasted = forms.CharField(
        label=_("Entrants, one a line, the strongest first"),
        help_text=_(
            "A pair is “Ana y Luis”, or “Los Tigres: Ana y Luis”. "
            "A squad is its name, a colon and its players. Add “@ club” to say whom they play for."
        ),
        required=False,
        strip=False,
        max_length=MAX_PASTED,
        widget=forms.Textarea({"rows": 6}),
    )

    def pasted_entrants(
        self, club: Club, kind: str, tournament: Tournament | None = None
    ) -> list[NewEntrant] | None:
        """None until the list has been shown as it was read, and agreed to."""
        entrants = read_entrants(self.cleaned_data["pasted"], kind, named_teams(club))
        check_entrant_count(len(entrants))
        entrants = Numbers(tournament).as_listed(entrants)
        if kind == Tournament.Kind.INDIVIDUALS:
            entrants = [replace(e, name="", players=e.players or (e.name,)) for e in entrants]
        typed = [name for entrant in entrants for name in entrant.players]
        listed = [Listed(e.name, e.players, e.club, number_tag(e.number)) for e in entrants]
        if (settled := self.settled(club, typed, listed)) is None:
            return None
        names = iter(settled)
        return [replace(e, players=tuple(next(names) for _name in e.players)) for e in entrants]


class AddEntrantsForm(PastedEntrants):
    picked = forms.MultipleChoiceField(
        label=_("Or pick from the club"), required=False, widget=forms.CheckboxSelectMultiple
    )
    missed = missed_rounds()

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.offered = _offered(tournament)
        choices = [(key, e.name or " / ".join(e.players)) for key, e in self.offered.items()]
        self.fields["picked"].choices = choices  # type: ignore[attr-defined]

    def entrants(self) -> list[NewEntrant] | None:
        pasted = self.pasted_entrants(self.tournament.club, self.tournament.kind, self.tournament)
        picked = [self.offered[key] for key in self.cleaned_data["picked"]]
        return None if pasted is None else pasted + picked


def _players_of(team: Team) -> tuple[str, ...]:
    return team.first.name, team.second.name


def _offered(tournament: Tournament) -> dict[str, NewEntrant]:
    club, entered = tournament.club, tournament.members.values("player")
    if tournament.kind == Tournament.Kind.INDIVIDUALS:
        return {p.pk: NewEntrant(players=(p.name,)) for p in club.players.exclude(pk__in=entered)}
    if tournament.kind == Tournament.Kind.SQUADS:
        return {}
    teams = club.teams.exclude(first__in=entered).exclude(second__in=entered)
    return {
        team.pk: NewEntrant(team.name, _players_of(team))
        for team in teams.select_related("first", "second").order_by("name", "first__key")
    }
