"""The code of a web page, left in a name that was copied from one."""

import re

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.errors import BadInput

MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|&(?:[a-zA-Z]+|#[0-9]+);")


def remark_on(text: str) -> str:
    if not (found := MARKUP.search(text)):
        return ""
    message = _("“%(name)s” holds “%(markup)s”, which looks like the code of a web page.")
    return message % {"name": shown(text), "markup": shown(found[0])}


def unmarked(cell: str) -> str:
    """For a cell of several names, which the slash of “</b>” would part in the wrong place."""
    if remark := remark_on(cell):
        raise BadInput(remark + " " + _("Take it out, so that the names can be told apart."))
    return cell
