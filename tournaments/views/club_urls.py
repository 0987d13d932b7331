from django.urls import include, path

from tournaments.views import (
    circuits,
    club_home,
    deleting,
    downloads,
    history,
    imports,
    install,
    nights,
    people,
    records,
)

A_PAIR = "pairs/<slug:first>/<slug:second>/"

of_a_club = [
    path("me/", club_home.me, name="club-me"),
    path("me/<slug:who>/", club_home.i_am, name="club-i-am"),
    path("not-me/", club_home.nobody, name="club-nobody"),
    path("names/", club_home.pick_name, name="club-pick-name"),
    path("players/<slug:who>/home/", club_home.player_home, name="player-home"),
    path("season/", records.present_season, name="club-season"),
    path("records/", records.club_record, name="club-record"),
    path("players/<slug:first>/", records.record_page, name="player-record"),
    path("players/<slug:player_id>/identity/", people.identity, name="player-identity"),
    path("players/<slug:player_id>/anonymize/", people.anonymize, name="player-anonymize"),
    path(A_PAIR, records.record_page, name="pair-record"),
    path("players/<slug:first>/table.<slug:format>", downloads.record_table, name="record-table"),
    path(f"{A_PAIR}table.<slug:format>", downloads.record_table, name="record-table"),
    path("seasons/new/", records.new_season, name="season-new"),
    path("circuits/new/", circuits.new, name="circuit-new"),
    path("nights/", nights.club_nights, name="club-nights"),
    path("nights/new/", nights.new_night, name="night-new"),
    path("history/", history.of_club, name="club-history"),
    path("files/", imports.club_files, name="club-files"),
    path("tables/<slug:table>.<slug:format>", downloads.club_table, name="club-table"),
    path("export.json", downloads.whole_club, name="club-export"),
    path("delete/", deleting.delete_club, name="club-delete"),
]

of_a_season = [
    path("", records.season_page, name="season"),
    path("site.zip", downloads.season_site, name="season-site"),
    path("edit/", records.edit_season, name="season-edit"),
    path("tables/<slug:table>.<slug:format>", downloads.season_table, name="season-table"),
]

of_a_circuit = [
    path("", circuits.standings, name="circuit"),
    path("edit/", circuits.edit, name="circuit-edit"),
    path("tables/<slug:table>.<slug:format>", downloads.circuit_table, name="circuit-table"),
]

of_a_night = [
    path("", nights.night_page, name="night"),
    path("desk/", nights.night_desk, name="night-desk"),
    path("delete/", nights.delete_night, name="night-delete"),
    path("tables/players.<slug:format>", downloads.night_table, name="night-table"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/", include(of_a_club)),
    path("install/backups/", install.backups, name="backups"),
    path("install/backups/download/", install.download_backup, name="backup-download"),
    path("install/phones/", install.switch, name="phones"),
    path("install/import/", imports.whole_club, name="club-import"),
    path("seasons/<slug:season_id>/", include(of_a_season)),
    path("circuits/<slug:circuit_id>/", include(of_a_circuit)),
    path("nights/<slug:night_id>/", include(of_a_night)),
    path("imports/<slug:import_id>/", imports.preview, name="import"),
    path("imports/<slug:import_id>/progress/", imports.progress, name="import-progress"),
    path("imports/<slug:import_id>/undo/", imports.undo, name="import-undo"),
]
