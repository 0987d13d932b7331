"""How far the results go, for standings that are read away from the live page."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Stage
from tournaments.queries.snapshot import Snapshot


def as_of(snapshot: Snapshot, stage: Stage | None = None) -> str:
    """After which round, of one stage or of the whole event."""
    matches = snapshot.stage_matches(stage) if stage else snapshot.matches
    finished = [match for match in matches if match.finished]
    if not finished:
        if matches:
            return _("No results yet")
        return _("Before round %(number)d") % {"number": len(snapshot.rounds) + 1}
    # One who leaves concedes rounds that nobody has played yet.
    played = [match for match in finished if not match.conceded] or finished
    last = max(match.round.number for match in played)
    if missing := sum(not match.finished and match.round.number <= last for match in matches):
        return ngettext(
            "Round %(number)d, with %(count)d result to come",
            "Round %(number)d, with %(count)d results to come",
            missing,
        ) % {"number": last, "count": missing}
    return _("After round %(number)d") % {"number": last}
