"""The desk finds an entrant by number or by name."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.names import MAX_NAME
from tournaments.presenters.whereabouts import whereabouts
from tournaments.queries.finding import Finder
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.views.common import Desk, for_secretaries

SHOWN = 8


@require_safe
@never_cache
@for_secretaries
def find(desk: Desk) -> HttpResponse:
    """The script asks for the answer alone, which must not use up a message."""
    asked, snapshot = desk.request.GET.get("q", "")[:MAX_NAME], public_snapshot(desk.tournament)
    entrants = Finder(snapshot).search(asked)
    found, more = whereabouts(snapshot, entrants[:SHOWN]), len(entrants[SHOWN:])
    name = "found" if "part" in desk.request.GET else "find"
    return desk.page(name, asked=asked, found=found, more=more)
