"""At a league's desk: its teams, their squads, and their captains' links."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.forms.refusals import attempt, status_of, submit
from scoring.models import Role
from scoring.views.links import link_to_pass_on
from scoring.views.pages import done, telling
from tournaments.forms.league.teams import AddTeamsForm, SigningForm, TeamForm
from tournaments.models import Captain, Entrant
from tournaments.queries.league.squads import Squads
from tournaments.services.entrants.entries import remove_entrant
from tournaments.services.league import teams
from tournaments.views.common import whole
from tournaments.views.league.common import LeagueDesk, for_secretaries, team_in
from tournaments.wording.registrations import say_done


@for_secretaries
def listing(desk: LeagueDesk) -> HttpResponse:
    form = AddTeamsForm(desk.data, desk.season)
    if form.is_bound:
        desk.need(Role.ORGANIZER)
    if form.is_valid():
        with attempt(form):
            for new in form.teams_in(desk.league.club, ["entrants"]) or ():
                division = form.cleaned_data["division"]
                teams.add_teams(desk.league, desk.user, division=division, entrants=new)
                return desk.go(
                    _("Teams added: %(count)d.") % {"count": len(new)}, "league-desk-teams"
                )
    divisions = [
        (
            each.tournament,
            [(team, len(each.members[team.pk])) for team in desk.season.by_name(each)],
        )
        for each in desk.season.divisions
    ]
    return desk.page("desk_teams", form, divisions=divisions)


@for_secretaries
def team_page(desk: LeagueDesk, squad_id: str) -> HttpResponse:
    request, team = desk.request, team_in(desk.season, squad_id)
    if pressed := _press(desk, team):
        return pressed
    sent = request.POST.get("action")
    details = TeamForm(desk.data if sent == "details" else None, desk.season, team)
    if submit(details, teams.edit_team, desk.league, desk.user, team_id=team.pk):
        return done(request, _("Saved."), request.path)
    squads = Squads(desk.season)
    usual_day = squads.usual_signing_day(team)
    signing = SigningForm(None if sent == "details" else desk.data, initial={"day": usual_day})
    if signing.is_valid():
        with attempt(signing):
            values = signing.cleaned_data
            if names := signing.settled(desk.league.club, values["players"]):
                day = values["day"] or usual_day
                teams.sign_players(
                    team, desk.user, players=names, day=day, transfers=values["transfers"]
                )
                return done(request, say_done(team.tournament.new_lines), request.path)
    latest = {each.player_id: each for each in squads.signings}
    return desk.page(
        "desk_team",
        signing,
        status=max(status_of(signing), status_of(details)),
        team=team,
        details=details,
        drawn=bool(desk.season.division_of(team).rounds),
        squad=squads.now(team),
        signings=[
            (s, latest[s.player_id] == s) for s in squads.signings[::-1] if s.entrant == team
        ],
    )


def _press(desk: LeagueDesk, team: Entrant) -> HttpResponse | None:
    """The buttons of a team's page that need nothing typed."""
    request, sent = desk.request, desk.request.POST
    if not sent.keys() & {"release", "undo", "remove"}:
        return None
    with telling(request):
        if "release" in sent:
            teams.release_player(team, desk.user, player_id=sent["release"])
        elif "undo" in sent:
            teams.undo_signing(desk.league, desk.user, signing_id=whole(sent["undo"]) or 0)
            return done(request, _("It was undone."), request.path)
        else:
            desk.need(Role.ORGANIZER)
            remove_entrant(team, desk.user)
            return desk.go(say_done(team.tournament.new_lines), "league-desk-teams")
    return done(request, say_done(team.tournament.new_lines), request.path)


@for_secretaries
def captains(desk: LeagueDesk) -> HttpResponse:
    request, season = desk.request, desk.season
    if "revoke" in request.POST:
        teams.revoke_captain(desk.league, desk.user, team_id=request.POST["revoke"])
        return done(
            request, _("That link no longer works. Make another when you need it."), request.path
        )
    if desk.data is not None:
        teams.link_captains(desk.league, desk.user, team_id=request.POST.get("team", ""))
        return done(request, _("Ready. Send each captain their own link."), request.path)
    secrets = dict(Captain.objects.filter(entrant__in=season.teams).values_list("entrant", "link"))
    base = link_to_pass_on(request, "")

    def address(team: Entrant) -> str:
        return base.base + reverse("captain", args=[secrets[team.pk]]) if team.pk in secrets else ""

    divisions = [
        (each.tournament, [(team, address(team)) for team in season.by_name(each) if not team.gone])
        for each in season.divisions
    ]
    lacking = any(not link for _division, its in divisions for _team, link in its)
    return desk.page("captains", divisions=divisions, link=base, lacking=lacking)
