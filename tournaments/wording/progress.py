"""How far long work has got."""

from django.utils.translation import gettext_lazy as _

STEPS = {
    "rows-read": _("Rows read: %(done)d of %(total)d."),
    "games-saved": _("Games being saved: %(done)d of %(total)d."),
    "rounds-drawn": _("Rounds drawn: %(done)d of %(total)d."),
    "rounds-saved": _("Rounds being saved: %(done)d of %(total)d."),
}


def say_progress(step: str, done: int, total: int) -> str:
    return STEPS[step] % {"done": done, "total": total}
