from django.urls import include, path

from scoring.views import clubs, invitations, players, teams

_club = [
    path("", clubs.public_club, name="club"),
    path("manage/", clubs.manage, name="club-manage"),
    path("settings/", clubs.settings, name="club-settings"),
    path("leave/", clubs.leave, name="club-leave"),
    path("members/", clubs.members, name="club-members"),
    path("members/<int:member_id>/", clubs.change_member, name="club-member"),
    path("invite/", invitations.invite, name="club-invite"),
    path("invite/<int:invitation_id>/revoke/", invitations.revoke, name="invitation-revoke"),
    path("players/", players.roster, name="club-players"),
    path("players/<slug:player_id>/edit/", players.edit_player, name="player-edit"),
    path("teams/", teams.team_list, name="club-teams"),
    path("teams/<slug:team_id>/edit/", teams.edit_team, name="team-edit"),
]
urlpatterns = [
    path("clubs/new/", clubs.new_club, name="club-new"),
    path("clubs/<slug:club_id>/", include(_club)),
]
