from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from scoring.access import install_owner
from scoring.views.site import previous_page
from tournaments.install import launch


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Lets phones in, or not. The page waits for the server to restart, and goes back."""
    install_owner(request.user)
    launch.let_phones_in(request.POST.get("phones") == "on")
    return render(request, "tournaments/restarting.html", {"back": previous_page(request)})
