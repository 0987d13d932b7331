"""The Undo button, of a message and of the club's history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.access import account_of, authorize, club_for, fetch
from scoring.models import Change, Role
from scoring.services.undoable import role_to_undo, undo_change
from scoring.views.pages import done, telling
from scoring.views.site import previous_page


def undo_url(change: Change | None) -> str:
    return reverse("change-undo", args=[change.club_id, change.pk]) if change else ""


@require_POST
def undo(request: HttpRequest, club_id: str, change_id: int) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.SECRETARY), account_of(request.user)
    authorize(user, club, role_to_undo(fetch(club.changes.all(), pk=change_id)))
    with telling(request):
        return done(request, *undo_change(club=club, user=user, change_id=change_id))
    return redirect(previous_page(request))
