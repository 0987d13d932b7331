"""A target that is left in its box when the rules change to ones that count another way."""

from django.utils.translation import gettext as _

from scoring.engine.rules import Rules
from scoring.errors import BadInput

# A game to 40 in pips, or in tens, is a published one; to 100 in tens would take all night.
TIMES_SHORTER, TIMES_LONGER = 10, 5


def carries_over(target: int | None, was: Rules, now: Rules) -> bool:
    if not target or (was.pays, was.in_a_row) == (now.pays, now.in_a_row):
        return True
    return now.target / TIMES_SHORTER < target < now.target * TIMES_LONGER


def check_carried(target: int | None, was: Rules, now: Rules, box: str) -> None:
    if not carries_over(target, was, now):
        message = _(
            "These rules count another way and go to %(usual)d, far from %(target)d. "
            "Leave this empty, or give a nearer figure."
        )
        raise BadInput(message % {"usual": now.target, "target": target}, box)
