from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.models import Club
from scoring.presenters.charts import line_chart
from scoring.queries.history import corrections_in, tell_correction
from scoring.queries.listing import Summary, games_of_club, summarize
from scoring.services.quick import games_of_browser
from scoring.views.pad.table import Table
from scoring.views.phones import phone_of
from scoring.wording.rules import say_target

register = template.Library()

RECENT = 5


@register.inclusion_tag("scoring/games/recent.html")
def recent_games(club: Club) -> dict[str, Any]:
    """The same for every visitor, so a cached page may show it."""
    return {"club": club, "games": summarize(games_of_club(club)[:RECENT], club)}


register.filter("summaries", summarize)
register.filter(say_target)


@register.simple_tag
def own_quick_games(request: HttpRequest) -> list[Summary]:
    browser = phone_of(request).browser
    return summarize(games_of_browser(browser)[: 2 * RECENT], None) if browser else []


@register.inclusion_tag("parts/chart.html")
def race(table: Table) -> dict[str, Any]:
    series = [
        (column.name, [0, *(row.cells[column.side - 1][1] for row in table.rows)])
        for column in table.columns
    ]
    ends = "", _("Hand %(number)d") % {"number": len(table.rows)}
    title = _("The race to the target")
    return {"chart": line_chart(title, series, ends, include=(0, table.rules.target))}


@register.inclusion_tag("scoring/pad/correction.html")
def correction(table: Table) -> dict[str, Any]:
    """From what to what. Who did it, and why, is not for the public."""
    game = table.game
    changes = corrections_in([game]).get(game.pk, [])
    return {"told": tell_correction(game, changes, table.lineup.sides)}
