from django.urls import include, path

from tournaments.views import (
    backups,
    downloads,
    history,
    imports,
    nights,
    people,
    phones,
    records,
    seasons,
)

of_a_club = [
    path("records/", records.club_record, name="club-record"),
    path("players/<slug:first>/", records.record_page, name="player-record"),
    path("players/<slug:player_id>/identity/", people.identity, name="player-identity"),
    path("pairs/<slug:first>/<slug:second>/", records.record_page, name="pair-record"),
    path("players/<slug:first>/table.<slug:format>", downloads.record_table, name="record-table"),
    path(
        "pairs/<slug:first>/<slug:second>/table.<slug:format>",
        downloads.record_table,
        name="record-table",
    ),
    path("seasons/new/", seasons.new_season, name="season-new"),
    path("nights/new/", nights.new_night, name="night-new"),
    path("history/", history.of_club, name="club-history"),
    path("files/", imports.club_files, name="club-files"),
    path("tables/<slug:table>.<slug:format>", downloads.club_table, name="club-table"),
    path("export.json", downloads.whole_club, name="club-export"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/", include(of_a_club)),
    path("install/backups/", backups.backups, name="backups"),
    path("install/backups/download/", backups.download_backup, name="backup-download"),
    path("install/phones/", phones.switch, name="phones"),
    path("install/import/", imports.whole_club, name="club-import"),
    path("seasons/<slug:season_id>/", records.season_page, name="season"),
    path("seasons/<slug:season_id>/site.zip", downloads.season_site, name="season-site"),
    path("seasons/<slug:season_id>/edit/", seasons.edit_season, name="season-edit"),
    path(
        "seasons/<slug:season_id>/tables/<slug:table>.<slug:format>",
        downloads.season_table,
        name="season-table",
    ),
    path("nights/<slug:night_id>/", nights.night_page, name="night"),
    path("nights/<slug:night_id>/desk/", nights.night_desk, name="night-desk"),
    path(
        "nights/<slug:night_id>/tables/players.<slug:format>",
        downloads.night_table,
        name="night-table",
    ),
    path("imports/<slug:import_id>/", imports.preview, name="import"),
    path("imports/<slug:import_id>/progress/", imports.progress, name="import-progress"),
    path("imports/<slug:import_id>/undo/", imports.undo, name="import-undo"),
]
