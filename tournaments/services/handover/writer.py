"""Saying who changes an event."""

from django.utils import timezone

from scoring.models.ids import new_stamp
from tournaments.models import Tournament


def set_writer(tournament_id: str, run_on: str) -> None:
    """Call it under the club's lock. An empty `run_on` is this install."""
    heard_at = timezone.now() if run_on == Tournament.RunOn.LAPTOP else None
    Tournament.objects.filter(pk=tournament_id).update(
        run_on=run_on, heard_at=heard_at, stamp=new_stamp()
    )
