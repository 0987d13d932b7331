"""A club's own templates: saving a tournament as one, and deleting one."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.access import account_of, club_for
from scoring.models import Role
from scoring.views.pages import done
from tournaments.forms.event_templates import SaveTemplateForm
from tournaments.services.event.event_templates import delete_template, save_template
from tournaments.views.common import Desk, for_organizers


@for_organizers
def save(desk: Desk) -> HttpResponse:
    form = SaveTemplateForm(desk.data, desk.tournament.club)
    if saved := desk.submit(form, save_template):
        said = _("The template “%(name)s” is saved. It comes first under New tournament.")
        return desk.go("tournament-settings", saying=said % {"name": saved})
    return desk.page("save_template", form)


@require_POST
def delete(request: HttpRequest, club_id: str, template_key: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    saved = delete_template(club, account_of(request.user), key=template_key)
    return done(request, _("“%(name)s” was deleted.") % {"name": saved}, "tournament-new", club.pk)
