from typing import Any

from django import template

from scoring.queries.history import corrections_in, tell_correction
from scoring.views.pad.table import Table

register = template.Library()


@register.inclusion_tag("scoring/pad/correction.html")
def correction(table: Table) -> dict[str, Any]:
    """From what to what. Who did it, and why, is not for the public."""
    game = table.game
    changes = corrections_in([game]).get(game.pk, [])
    return {"told": tell_correction(game, changes, table.lineup.sides)}
