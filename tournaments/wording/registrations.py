"""What was just done to the entries, where a registration stands, and what a change would cost."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.models import Change
from tournaments.models import Registration
from tournaments.wording.history import say_action

Status = Registration.Status


def say_done(lines: Sequence[Change], about: Registration | None = None) -> str:
    """Empty if nothing was done. If `about` has no place afterwards, it says how it stands."""
    told = [say_action(line.action, line.values) for line in lines]
    if told and about:
        about.refresh_from_db()
        if about.status not in (Status.ADMITTED, Status.CANCELLED):
            told.append(say_standing(about))
    return " ".join(told)


def say_standing(registration: Registration) -> str:
    if registration.status == Status.WAITING:
        sentence = _("%(name)s: number %(turn)d on the waiting list.")
        return sentence % {"name": registration, "turn": registration.turn}
    entrant = registration.entrant
    shown = entrant if entrant and entrant.gone else registration
    return f"{registration}: {shown.get_status_display().lower()}."


def say_cost_of_going_alone(registration: Registration) -> str:
    if registration.status == Status.ADMITTED:
        return _(
            "With no partner you lose your place, and it goes to the next pair. "
            "When you name another partner, you join the end of the line."
        )
    return _(
        "With no partner you lose your turn. When you name another partner, you join the end of "
        "the line."
    )
