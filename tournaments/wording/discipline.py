"""Sanctions and cards, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.engine.discipline import Card, Consequence, Discipline
from tournaments.models import Penalty
from tournaments.wording.labels import listed

CARDS = {
    Card.YELLOW: gettext_lazy("Yellow card"),
    Card.RED: gettext_lazy("Red card"),
    Card.BLACK: gettext_lazy("Black card"),
}


def say_given(penalty: Penalty, brings: Consequence) -> str:
    """Such as “−80 · Yellow card”."""
    parts = [
        f"−{penalty.points}" if penalty.points else _("Warning"),
        str(CARDS[brings.card]) if brings.card else "",
        _("Expulsion") if brings.expels else "",
    ]
    return " · ".join(filter(None, parts))


def describe_discipline(discipline: Discipline, rotating: bool) -> Iterator[str]:
    if discipline.sanctions:
        amounts = listed([str(points) for points in discipline.sanctions])
        yield _("Sanctions, in points: %(amounts)s.") % {"amounts": amounts}
    if discipline.sanctions or discipline.card_at:
        yield _(
            "A sanction comes off the offender's points, never below 0, before the game is "
            "decided. Level is a loss for the offender."
        )
        if rotating:
            yield _("Where partners rotate, it falls on that player alone.")
    if discipline.card_at:
        yield _(
            "A sanction of %(points)d or more brings the next card: yellow, red, black. "
            "A red or black card loses the game by 0 to the target."
        ) % {"points": discipline.card_at}
    if count := discipline.expel_at:
        yield ngettext(
            "%(count)d foul expels from the tournament. A warning counts as a foul.",
            "%(count)d fouls expel from the tournament. A warning counts as a foul.",
            count,
        ) % {"count": count}
