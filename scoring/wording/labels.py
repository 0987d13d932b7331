"""The names of presets and of the usual extras."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

PRESET_LABELS = {
    "cuban": _("Cuban double-nine"),
    "double-six": _("Double-six in pairs"),
    "double-six-solo": _("Double-six, each alone"),
    "dominican": _("Dominican"),
    "puerto-rican": _("Puerto Rican"),
    "venezuelan": _("Venezuelan"),
    "spanish": _("Spanish double-six"),
    "cuban-east": _("Eastern Cuban, in tens"),
    "jamaican": _("Jamaican, six in a row"),
}
# Players use these words in either language.
EXTRA_LABELS = {
    "capicua": "Capicúa",
    "pase-corrido": "Pase corrido",
    "salida": "Salida",
    "chuchazo": "Chuchazo",
    "primer-pase": "Primer pase",
}


def preset_label(name: str) -> str:
    return str(PRESET_LABELS[name])


def extra_label(name: str) -> str:
    """A club's own bonus or foul goes by the name that the club gave it."""
    return EXTRA_LABELS.get(name, name)


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    if not first:
        return last
    return gettext("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last}
