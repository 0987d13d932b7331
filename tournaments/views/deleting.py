from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import club_for
from scoring.forms.clubs import DeleteClubForm
from scoring.forms.refusals import posted, submit
from scoring.models import Role
from scoring.views.pages import done, page
from tournaments.queries.contents import contents_of_club
from tournaments.services.club import deleting


def delete_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club, form = club_for(request.user, club_id, Role.OWNER), DeleteClubForm(posted(request))
    if submit(form, deleting.delete_club, club=club):
        return done(request, _("“%(name)s” was deleted.") % {"name": club}, "home")
    contents = contents_of_club(club)
    return page(request, "tournaments/club/delete", form, club=club, contents=contents)
