"""A club's logo and colour: the page that sets them, and the files that pages take them from."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.access import club_for, fetch, not_found
from scoring.face import pictures
from scoring.face.palette import USUAL_COLOUR, palette_of
from scoring.forms.face import FaceForm
from scoring.forms.refusals import posted, submit
from scoring.models import Logo, Role
from scoring.services.face import change_face
from scoring.views.clubs import members_page
from scoring.views.pages import done, not_needed
from scoring.views.uploads import takes_upload

SUGGESTED = (USUAL_COLOUR, "#1f4e9c", "#0f6e84", "#b3261e", "#7a1f3d", "#5b3a94", "#f2c230")
# Another logo or colour has another address.
kept_for_good = cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)


@takes_upload(pictures.MAX_BYTES)
def edit(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    initial = {"colour": club.colour or USUAL_COLOUR}
    form = FaceForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid() and not form.has_changed():
        return not_needed(request, _("There was nothing new to save."), request.path)
    if submit(form, change_face, club=club, user=request.user):
        return done(request, _("Saved."), request.path)
    return members_page(request, club, "face", form, suggested=SUGGESTED)


@require_safe
@kept_for_good
def logo(request: HttpRequest, logo_id: str, small: bool = False) -> HttpResponse:
    """Its id is its key, since a private club's sheets and registrations open with no account."""
    png = bytes(fetch(Logo.objects.all(), pk=logo_id).png)
    return HttpResponse(pictures.small_copy(png) if small else png, "image/png")


@require_safe
@kept_for_good
def colours(request: HttpRequest, colour: str) -> HttpResponse:
    if len(colour) != 6 or colour.strip("0123456789abcdef"):
        raise not_found()
    styles = render_to_string("parts/colours.css", palette_of(f"#{colour}")._asdict())
    return HttpResponse(styles, "text/css")
