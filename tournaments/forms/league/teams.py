"""A league's teams: pasted as a list, changed one by one, and their squads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.errors import BadInput
from scoring.forms.fields import tick
from scoring.forms.names import Listed, NamesPlayers
from scoring.models import Club
from scoring.sheets.numbering import unnumbered
from tournaments.forms.fields import day_field, text
from tournaments.importing.pasted import NewEntrant, read_entrants, split_squad
from tournaments.models import Entrant, Tournament
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.services.league.seasons import check_team_count
from tournaments.services.league.teams import NEW_DIVISION

MAX_PASTED = 50_000


def _pasted(label: Any, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 5, "autocapitalize": "words"})
    return forms.CharField(label=label, max_length=MAX_PASTED, widget=widget, **options)


def teams_field(label: Any, *, required: bool = False, **options: Any) -> forms.CharField:
    hint = _(
        "For example: Los Tigres @ Bar Pepe. After the @ goes where it plays at home. "
        "Its players can wait; or put them after a colon: Los Tigres: Ana, Luis @ Bar Pepe."
    )
    return _pasted(label, required=required, **{"help_text": hint} | options)


class TeamLists(NamesPlayers):
    def teams_in(self, club: Club, boxes: Sequence[str]) -> list[list[NewEntrant]] | None:
        """None until the lists have been shown as they were read, and agreed to."""
        lists = [read_entrants(self.cleaned_data[box], Tournament.Kind.SQUADS, {}) for box in boxes]
        for box, teams in zip(boxes, lists, strict=True):
            try:
                check_team_count(len(teams))
                _check_venues(teams)
            except BadInput as problem:
                raise BadInput(problem.message, box) from None
        every = [team for teams in lists for team in teams]
        listed = [Listed(team.name, team.players, team.club) for team in every]
        if (
            settled := self.settled(club, [p for team in every for p in team.players], listed)
        ) is None:
            return None
        names = iter(settled)

        def as_team(read: NewEntrant) -> NewEntrant:
            players = tuple(next(names) for _name in read.players)
            return replace(read, players=players, venue=read.club, club="", number=None)

        return [list(map(as_team, teams)) for teams in lists]


def _check_venues(teams: Sequence[NewEntrant]) -> None:
    if team := next((each for each in teams if ":" in each.club), None):
        message = _("Line %(line)d: put the players before the @, and only the venue after it.")
        raise BadInput(message % {"line": team.line})


def _undrawn(season: LeagueSnapshot) -> list[tuple[str, Any]]:
    return [
        (each.tournament.pk, each.tournament.name) for each in season.divisions if not each.rounds
    ]


class AddTeamsForm(TeamLists):
    division = forms.ChoiceField(label=_("Division"))
    entrants = teams_field(_("Teams, one a line"), required=True)

    def __init__(self, data: Any, season: LeagueSnapshot) -> None:
        super().__init__(data)
        choices = [*_undrawn(season), (NEW_DIVISION, _("A new division"))]
        self.fields["division"].choices = choices  # type: ignore[attr-defined]


class TeamForm(forms.Form):
    name = text(_("Name"), required=True)
    venue = text(
        _("Where it plays at home"),
        help_text=_("Write it alike for teams that share it, so that the calendar takes turns."),
    )

    def __init__(self, data: Any, season: LeagueSnapshot, team: Entrant) -> None:
        super().__init__(data, initial=vars(team) | {"division": team.tournament_id})
        if team.tournament_id in dict(choices := _undrawn(season)) and len(choices) > 1:
            self.fields["division"] = forms.ChoiceField(label=_("Division"), choices=choices)


class SigningForm(NamesPlayers):
    players = _pasted(_("New players, one a line"), help_text=_("A name, or a licence's number."))
    day = day_field(_("They may play from"), required=False)
    transfers = tick(_("It is a transfer from another team"))

    def clean_players(self) -> list[str]:
        """A line of three or more is a list. With one comma, it may be “Pérez, Ana”."""
        lines = [line for _at, line in unnumbered(self.cleaned_data["players"])]
        parted = ((line, split_squad(line)) for line in lines)
        return [name for line, parts in parted for name in (parts if parts[2:] else [line])]
