from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.access import install_owner
from scoring.errors import Conflict
from scoring.views.site import previous_page
from tournaments import launch


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """The server restarts on seeing the choice; the page waits for it and goes back."""
    install_owner(request.user)
    if not settings.HAS_OWN_WINDOW:
        raise Conflict(_("This server was started with “serve”, where --lan lets phones in."))
    launch.choose(phones=request.POST.get("phones") == "on")
    return render(request, "tournaments/restarting.html", {"back": previous_page(request)})
