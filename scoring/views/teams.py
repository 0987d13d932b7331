from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for, fetch
from scoring.forms.clubs import TeamForm, TeamNameForm
from scoring.forms.refusals import posted, submit
from scoring.models import Club, Role, Team, User
from scoring.names import fold
from scoring.services import teams
from scoring.views.clubs import members_page
from scoring.views.pages import done
from scoring.views.undoing import undo_url


def team_list(request: HttpRequest, club_id: str) -> HttpResponse:
    form = TeamForm(posted(request))
    club = club_for(request.user, club_id, Role.SECRETARY if form.is_bound else Role.VIEWER)
    if form.is_valid() and (team := _add(form, club, account_of(request.user))):
        return done(request, _("Team saved: %(name)s.") % {"name": team}, request.path)
    listed = sorted(club.teams.select_related("first", "second"), key=lambda team: fold(str(team)))
    rows = [(str(team), team) for team in listed]
    return members_page(request, club, "teams", form, teams=rows)


def _add(form: TeamForm, club: Club, user: User) -> Team | None:
    typed = form.cleaned_data
    if names := form.settled(club, [typed["first"], typed["second"]]):
        typed["first"], typed["second"] = names
        agreed = bool(form.question and form.question.new)
        return submit(form, teams.add_team, club=club, user=user, create_players=agreed)
    return None


def edit_team(request: HttpRequest, club_id: str, team_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.SECRETARY), account_of(request.user)
    team = fetch(club.teams.select_related("first", "second"), pk=team_id)
    form = TeamNameForm(posted(request), initial=vars(team))
    if "delete" in request.POST:
        change = teams.delete_team(club=club, user=user, team_id=team.pk)
        deleted = _("Team deleted. Its players stay on the list.")
        return done(request, deleted, "club-teams", club.pk, undo=undo_url(change))
    if submit(form, teams.rename_team, club=club, user=user, team_id=team.pk):
        return done(request, _("Saved."), "club-teams", club.pk)
    return members_page(request, club, "team", form, team=team)
