"""Entrants, pasted as a list or picked from the club."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.models import Club, Team
from scoring.names import fold
from scoring.services.roster import find_players
from scoring.services.teams import named_teams
from tournaments.engine.facts import Pause
from tournaments.importing.pasted import NewEntrant, read_entrants
from tournaments.models import Tournament

MAX_PASTED = 500_000


def missed_rounds() -> forms.ChoiceField:
    return forms.TypedChoiceField(
        empty_value=Pause.LOSS,
        label=_("The rounds that they missed count as"),
        required=False,
        choices=[(Pause.LOSS, _("Losses")), (Pause.HALF, _("Draws")), (Pause.ABSENT, _("Nothing"))],
    )


class NamesPlayers(forms.Form):
    # The new names that were shown, sent back by the button that agrees to them.
    agreed = forms.CharField(required=False, strip=False)
    new_players: Sequence[str] = ()

    def agrees_to(self, club: Club, typed: Sequence[str]) -> bool:
        """A typo must not become a player unseen. A club with none has nobody to mistake."""
        known = find_players(club, typed, "pasted")
        new = list(dict.fromkeys(name for name in typed if fold(name) not in known))
        if (
            set(self.cleaned_data["agreed"].splitlines()).issuperset(new)
            or not club.players.exists()
        ):
            return True
        self.new_players = new
        return False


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

    def pasted_entrants(self, club: Club, kind: str) -> list[NewEntrant]:
        return read_entrants(self.cleaned_data["pasted"], kind, named_teams(club))

    def agrees_to_new_players(self, club: Club, kind: str, entrants: Sequence[NewEntrant]) -> bool:
        alone = kind == Tournament.Kind.INDIVIDUALS
        typed = [name for e in entrants for name in e.players or ((e.name,) if alone else ())]
        return self.agrees_to(club, typed)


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

    def entrants(self) -> list[NewEntrant]:
        picked = [self.offered[key] for key in self.cleaned_data["picked"]]
        return self.pasted_entrants(self.tournament.club, self.tournament.kind) + picked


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
