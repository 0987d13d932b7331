"""Creating, changing and deleting a season."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.access import club_for
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import season_for
from tournaments.forms.seasons import SeasonForm
from tournaments.models import Season
from tournaments.services.club import seasons
from tournaments.views.common import member


def new_season(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    today = club.day_of()
    start, end = today.replace(month=1, day=1), today.replace(month=12, day=31)
    return _edit(request, Season(club=club, name=str(today.year), start=start, end=end))


def edit_season(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_for(request.user, season_id, Role.ORGANIZER)
    if "delete" in request.POST:
        seasons.delete_season(season=season, user=member(request))
        messages.success(request, _("“%(name)s” was deleted.") % {"name": season})
        return redirect("club-manage", season.club_id)
    return _edit(request, season, saved=True)


def _edit(request: HttpRequest, season: Season, saved: bool = False) -> HttpResponse:
    form = SeasonForm(posted(request), season)
    if form.is_valid():
        with attempt(form):
            seasons.save_season(season=form.filled(), user=member(request))
            return redirect(season)
    context = {"club": season.club, "form": form, "saved": saved}
    return render(request, "tournaments/records/season_form.html", context, status=status_of(form))
