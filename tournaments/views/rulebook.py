"""The organizer's own regulations: putting the PDF up, and reading it."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.utils.translation import pgettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from scoring.access import fetch
from scoring.views.public import takes_long
from scoring.views.uploads import takes_upload
from tournaments.access import tournament_for
from tournaments.forms.rulebook import RulebookForm
from tournaments.services.event import rulebooks
from tournaments.views.common import Desk, for_organizers
from tournaments.views.downloads import download


@takes_upload(rulebooks.MAX_BYTES)
@for_organizers
def upload(desk: Desk) -> HttpResponse:
    form = RulebookForm(desk.data, desk.request.FILES or None)
    if desk.submit(form, rulebooks.set_rulebook):
        return desk.report("rulebook-upload")
    return desk.page("rulebook", form)


@require_POST
@for_organizers
def remove(desk: Desk) -> HttpResponse:
    desk.press(rulebooks.remove_rulebook)
    return desk.report("rulebook-upload")


@takes_long
@require_safe
@cache_control(private=True, no_cache=True)
def read(request: HttpRequest, tournament_id: str) -> HttpResponseBase:
    """It goes as a download, so that nothing in it ever runs as one of our pages."""
    tournament = tournament_for(request.user, tournament_id)
    rulebook = fetch(tournament.club.rulebooks.defer("pdf"), tournaments=tournament.pk)
    etag = quote_etag(rulebook.pk)
    name = " ".join([tournament.name, pgettext("file name", "regulations")])
    response = get_conditional_response(request, etag) or download(
        name, "pdf", lambda file: file.write(rulebook.pdf)
    )
    response["ETag"] = etag
    return response
