from collections.abc import Iterable
from typing import Any

from django import template
from django.conf import settings
from django.db.models import Q

from scoring.models import Club
from scoring.queries.listing import Summary
from tournaments.forms.handover import TakeForm
from tournaments.install import addresses, space
from tournaments.models import Report, Tournament
from tournaments.presenters.club_home import banners
from tournaments.queries.handovers import stay_of, why_locked
from tournaments.services.club.nights import night_of

register = template.Library()

SHOWN_AT_ONCE = 8


@register.inclusion_tag("tournaments/club/events.html")
def club_events(club: Club, may: dict[str, bool] | None = None) -> dict[str, Any]:
    """How a club's pages list its tournaments without `scoring` importing them."""
    alone = club.tournaments.filter(league=None)
    events = list(alone.select_related("champion").order_by("finished", "-date"))
    # Earlier seasons are on their league's own pages.
    leagues = club.leagues.filter(Q(next_season=None) | Q(tournaments__finished=False)).distinct()
    listed = {"recent": events[:SHOWN_AT_ONCE], "older": events[SHOWN_AT_ONCE:], "leagues": leagues}
    return listed | {"may": may}


@register.inclusion_tag("tournaments/club/life.html")
def club_life(club: Club, may: dict[str, bool] | None = None) -> dict[str, Any]:
    latest = list(club.nights.all()[: SHOWN_AT_ONCE + 1])
    nights = {"nights": latest[:SHOWN_AT_ONCE], "more_nights": len(latest) > SHOWN_AT_ONCE}
    tables = {"seasons": club.seasons.all(), "circuits": club.circuits.all()}
    return {"club": club, "may": may, **tables, **nights}


@register.simple_tag
def awaiting_confirmation(games: Iterable[Summary]) -> set[str]:
    """The ids of those whose table has reported a result that does not count yet."""
    open_ = [each.game.pk for each in games if each.game.host and not each.game.finished]
    return set(Report.standing().filter(game__in=open_).values_list("game", flat=True))


@register.inclusion_tag("tournaments/handover/front_page.html", takes_context=True)
def take_an_event(context: template.Context) -> dict[str, Any]:
    """A site with a public address is the server, and has no use for it."""
    wanted = context["user"].is_superuser and not settings.PUBLIC_URL.startswith("https:")
    return {"form": TakeForm() if wanted else None, "request": context["request"]}


@register.simple_tag
def may_go_to_a_laptop(tournament: Tournament) -> bool:
    """Whoever starts the program with no command is on a laptop already."""
    return not (settings.HAS_OWN_WINDOW or tournament.league_id or tournament.run_on)


register.simple_tag(stay_of)
register.simple_tag(why_locked)
register.simple_tag(banners)
register.simple_tag(night_of)
register.simple_tag(space.what_is_full)


@register.inclusion_tag("tournaments/parts/phones_switch.html", takes_context=True)
def phones_switch(context: template.Context) -> dict[str, Any]:
    state = {"switchable": settings.HAS_OWN_WINDOW, "phones": addresses.listens_for_phones()}
    return state | {"user": context["user"], "request": context["request"]}
