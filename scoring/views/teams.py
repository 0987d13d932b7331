from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for, fetch
from scoring.forms.clubs import TeamForm, TeamNameForm
from scoring.forms.refusals import attempt, posted, problem_of, status_of
from scoring.models import Role
from scoring.names import fold
from scoring.services import teams
from scoring.views.clubs import members_page


def team_list(request: HttpRequest, club_id: str) -> HttpResponse:
    data = posted(request)
    club = club_for(request.user, club_id, Role.VIEWER if data is None else Role.SECRETARY)
    form = TeamForm(data)
    if form.is_valid():
        with attempt(form):
            team = teams.add_team(
                club=club,
                user=account_of(request.user),
                create_players="create_players" in request.POST,
                **form.cleaned_data,
            )
            messages.success(request, _("Team saved: %(name)s.") % {"name": team})
            return redirect("club-teams", club.pk)
    listed = sorted(club.teams.select_related("first", "second"), key=lambda team: fold(str(team)))
    rows = [(str(team), team) for team in listed]
    return members_page(
        request, club, "teams", status_of(form), form=form, teams=rows, problem=problem_of(form)
    )


def edit_team(request: HttpRequest, club_id: str, team_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    user = account_of(request.user)
    team = fetch(club.teams.select_related("first", "second"), pk=team_id)
    form = TeamNameForm(posted(request), initial=vars(team))
    with attempt(form):
        if "delete" in request.POST:
            teams.delete_team(club=club, user=user, team_id=team.pk)
            messages.success(request, _("Team deleted. Its players stay on the list."))
            return redirect("club-teams", club.pk)
        if form.is_valid():
            teams.rename_team(club=club, user=user, team_id=team.pk, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-teams", club.pk)
    return members_page(request, club, "team", status_of(form), form=form, team=team)
