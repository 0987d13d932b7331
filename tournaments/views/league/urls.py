from django.urls import include, path

from tournaments.views.league import captains, cards, desk, public, seasons, teams

A_TEAM = "teams/<slug:squad_id>/"

for_everyone = [
    path("", public.standings, name="league"),
    path("calendar/", public.calendar, name="league-calendar"),
    path("calendar/<int:number>/", public.calendar, name="league-calendar"),
    path("players/", public.players, name="league-players"),
    path("players/<slug:who>/", public.player_page, name="league-player"),
    path("rules/", public.rules, name="league-rules"),
    path("teams/", public.teams, name="league-teams"),
    path(A_TEAM, public.team_page, name="league-team"),
    path(f"{A_TEAM}print/", public.printed_fixtures, name="league-team-print"),
    path(f"{A_TEAM}fixtures.ics", public.feed, name="league-team-feed"),
    path("matches/<slug:fixture_id>/", public.match_page, name="league-match"),
]

of_the_desk = [
    path("", desk.to_do, name="league-desk"),
    path("calendar/", desk.calendar, name="league-desk-calendar"),
    path("calendar/<int:number>/", desk.calendar, name="league-desk-calendar"),
    path("nights/", desk.nights, name="league-nights"),
    path("cup/", seasons.new_cup, name="league-cup"),
    path("cup/draw/", desk.draw_cup, name="league-cup-draw"),
    path("teams/", teams.listing, name="league-desk-teams"),
    path(A_TEAM, teams.team_page, name="league-desk-team"),
    path("captains/", teams.captains, name="league-captains"),
    path("settings/", seasons.settings, name="league-settings"),
    path("next/", seasons.next_season, name="league-next"),
]

of_a_match = [
    path("card/", cards.at_the_desk, name="match-card"),
    path("move/", cards.move, name="match-move"),
    path("photo/", cards.photo, name="match-photo"),
]

of_a_captain = [
    path("", captains.home, name="captain"),
    path("<slug:fixture_id>/", captains.card, name="captain-card"),
    path("<slug:fixture_id>/photo/", captains.photo, name="captain-photo"),
]

urlpatterns = [
    path("leagues/<slug:league_id>/", include(for_everyone)),
    path("leagues/<slug:league_id>/desk/", include(of_the_desk)),
    path("matches/<slug:fixture_id>/", include(of_a_match)),
    # Short, to be sent in a message.
    path("c/<slug:captain_link>/", include(of_a_captain)),
    path("clubs/<slug:club_id>/leagues/new/", seasons.choose, name="league-new"),
    path("clubs/<slug:club_id>/leagues/new/<slug:like>/", seasons.new, name="league-start"),
]
