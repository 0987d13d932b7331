"""Old addresses of players who have been merged into others."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from scoring.models import Club
from scoring.queries.merges import merged_into

# The parts of an address that name a player.
PLAYERS = ("player_id", "first", "second", "who")


def to_kept_player(request: HttpRequest, club: Club) -> HttpResponse | None:
    """The same page of whoever has their games now. Never permanent: a merge can be undone.

    A form is not sent on, since it was filled in for someone else.
    """
    address: Any = request.resolver_match
    if request.method == "POST":
        return None
    name, parts = address.url_name, dict(address.kwargs)
    parts |= {part: merged_into(club, parts[part]) for part in PLAYERS if part in parts}
    if parts == address.kwargs:
        return None
    if "second" in parts and parts["second"] == parts["first"]:
        del parts["second"]
        name = name.replace("pair-", "player-")
    return redirect(reverse(name, kwargs=parts, query=request.GET))
