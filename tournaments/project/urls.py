from django.urls import include, path

from tournaments.project.api import api

urlpatterns = [
    # Patterns are tried in order, so the busiest come first.
    path("", include("tournaments.views.urls")),
    path("api/v1/", api.urls),
    path("", include("tournaments.views.club_urls")),
    path("", include("tournaments.views.league.urls")),
    path("", include("tournaments.views.handover.urls")),
    path("", include("scoring.views.urls")),
]

handler400 = "scoring.views.problems.bad_request"
handler403 = "scoring.views.problems.forbidden"
handler404 = "scoring.views.problems.page_not_found"
handler500 = "scoring.views.problems.server_error"
