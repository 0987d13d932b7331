"""A club's standing pairs."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Club, Player, Role, Team, User
from scoring.names import MAX_NAME, clean_name, clean_text, fold
from scoring.services.roster import find_or_create_players, find_players
from scoring.services.undoing import Undoing, Undone, fields_of, name_taken
from scoring.services.writing import record, writing


def add_team(
    *, club: Club, user: User, first: str, second: str, name: str = "", create_players: bool = False
) -> Team:
    """Unknown names raise a Conflict with `new_players`, unless `create_players` is set."""
    typed = {"first": clean_name(first, "first"), "second": clean_name(second, "second")}
    with writing(club):
        new = [text for field, text in typed.items() if not find_players(club, [text], field)]
        one, other = find_or_create_players(club, list(typed.values()))
        _check_pair(club, one, other)
        team = Team(club=club, first=one, second=other)
        _name(team, name)
        if new and not create_players:
            message = _("Not on the club's list: %(names)s. Check the spelling, or add them.")
            raise Conflict(message % {"names": ", ".join(new)}, new_players=new)
        team.save()
        record(club, user, "team-added", name=str(team))
    return team


def _check_pair(club: Club, one: Player, other: Player) -> None:
    if one == other:
        raise BadInput(_("A team needs two different players."), "second")
    if club.teams.filter(first__in=[one, other], second__in=[one, other]).exists():
        message = _("%(one)s and %(other)s are already a team.")
        raise Conflict(message % {"one": one, "other": other})


def _name(team: Team, name: str) -> None:
    team.name = clean_text(name, "name", MAX_NAME)
    taken = team.club.teams.exclude(pk=team.pk).exclude(name="").values_list("name", flat=True)
    if fold(team.name) in map(fold, taken):
        raise Conflict(_("Another team already has that name."), "name")


def rename_team(*, club: Club, user: User, team_id: str, name: str) -> Team:
    with writing(club):
        team = fetch(club.teams.all(), pk=team_id)
        before = str(team)
        _name(team, name)
        team.save()
        record(club, user, "team-renamed", was=before, name=str(team))
        hosting.host.club_changed(club)
    return team


def delete_team(*, club: Club, user: User, team_id: str) -> Change:
    with writing(club):
        team = fetch(club.teams.all(), pk=team_id)
        change = record(club, user, "team-deleted", name=str(team), undo=saved_team(team))
        team.delete()
    return change


def saved_team(team: Team) -> dict[str, Any]:
    row = fields_of(team, "first_id", "second_id")
    return {"row": row, "players": [team.first_id, team.second_id]}


class RestoringTeam(Undoing):
    needs = Role.SECRETARY

    def _team(self) -> Team:
        first, second = self.players(self.saved["players"])
        return self.revived(Team, self.saved["row"], first=first, second=second)

    def check(self) -> None:
        team = self._team()
        _check_pair(self.club, team.first, team.second)
        if fold(team.name) in named_teams(self.club):
            raise name_taken(team.name)

    def carry_out(self, user: User | None) -> Undone:
        (team := self._team()).save(force_insert=True)
        record(self.club, user, "team-restored", name=str(team))
        message = _("“%(name)s” is back.") % {"name": team}
        return Undone(message, reverse("club-teams", args=[self.club.pk]))


def named_teams(club: Club) -> dict[str, tuple[str, ...]]:
    """The players' names, by the team's folded name."""
    teams = club.teams.exclude(name="").values_list("name", "first__name", "second__name")
    return {fold(name): tuple(players) for name, *players in teams}
