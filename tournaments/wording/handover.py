"""Why a server or a laptop refuses the other. Only the cause travels: each end words it itself."""

from pathlib import Path

from django.utils.translation import gettext_lazy as _

from scoring.errors import Conflict
from tournaments.models import Tournament

CAUSES = {
    "link-unknown": _("The server does not know this link. Copy all of it, or make a new one."),
    "link-used": _(
        "This link has been used already. To use another laptop, take the event back on the "
        "server and make a new link."
    ),
    "link-expired": _("This link has expired. Make a new one on the server."),
    "link-revoked": _("This link was withdrawn, or a newer one was made. Use the newest."),
    "own-event": _(
        "This event belongs to this very site. Open the link or the file on the laptop."
    ),
    "here-already": _("That was used already, and the event is on this laptop."),
    "wrong-way": _(
        "This file goes the other way. The server's file is opened on the laptop's front page; "
        "the laptop's file, on the server, at the event's desk."
    ),
    "league": _("A league is played over many days and halls, so it cannot be taken to a laptop."),
    "plain-http": _(
        "The server's address must begin with https://. Over plain HTTP, others on the way could "
        "read the event and its key. Use a file instead."
    ),
    "upgrade-laptop": _("The laptop's Doble Nueve is older than the server's. Upgrade the laptop."),
    "upgrade-server": _("The server's Doble Nueve is older than the laptop's. Upgrade the server."),
    "key-unknown": _(
        "The server does not know this laptop's key. It may have been restored from an older "
        "backup."
    ),
    "reclaimed": _(
        "The organizer took this event back on the server, so the laptop's key was revoked. "
        "The laptop keeps its copy."
    ),
    "given-back": _("This event has been given back already. The laptop keeps its copy."),
    "older": _(
        "The server has results that this laptop does not know of. The laptop was restored from "
        "an older backup, or the event was opened on two laptops."
    ),
    "other-event": _("This belongs to another event. Nothing was changed."),
    "damaged": _("This is not a Doble Nueve event file, or it is damaged. Nothing was changed."),
    "too-large": _("The event is too large to be sent: at most 64 MB."),
    "no-base": _("The server lacks the earlier results. All of them will be sent again."),
    "unreachable": _("There is no connection to the server."),
    "certificate": _(
        "The server's certificate cannot be trusted. Check this laptop's date, and whether the "
        "Wi-Fi asks for a login."
    ),
    "no-answer": _("The server did not answer as expected. It may be down for a moment."),
}


class Refused(Conflict):
    @property
    def cause(self) -> str:
        return str(self.details["cause"])


def refusal(cause: object, **details: str) -> Refused:
    """A cause that this version does not know is as good as no answer."""
    cause = cause if isinstance(cause, str) and cause in CAUSES else "no-answer"
    return Refused(CAUSES[cause], cause=cause, **details)


def say_taken(tournament: Tournament) -> str:
    return _("“%(name)s” is now run on this laptop.") % {"name": tournament}


def say_replaced(backup: Path) -> str:
    return _("This laptop's earlier copy of it is kept in %(file)s.") % {"file": backup}
