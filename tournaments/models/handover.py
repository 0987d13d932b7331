"""An event's stay on a laptop, as each end records it. docs/handover.md tells how it goes."""

from django.db import models
from django.utils import timezone

from scoring.models.ids import Identified
from scoring.names import MAX_NOTE
from tournaments.models.tournament import MAX_BASE, Tournament


class Handover(Identified):
    """The server's record. It outlasts the stay, so that an old link or key is told its cause."""

    class State(models.TextChoices):
        OFFERED = "offered"
        WITHDRAWN = "withdrawn"
        AWAY = "away"
        RETURNED = "returned"
        RECLAIMED = "reclaimed"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="handovers")
    state = models.CharField(max_length=16, choices=State.choices, default=State.OFFERED)
    # Where it will be played, as the organizer said.
    place = models.CharField(max_length=MAX_NOTE, blank=True)
    # Empty where it went as a file.
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    expires_at = models.DateTimeField(null=True)
    # Of the ticket that the laptop sent with the link. After a cut, it alone may ask again.
    ticket_digest = models.CharField(max_length=64, blank=True)
    key_digest = models.CharField(max_length=64, blank=True)

    # The last snapshot received: its number, its digest and, compressed, itself.
    number = models.BigIntegerField(default=0)
    mark = models.CharField(max_length=64, blank=True)
    snapshot = models.BinaryField(default=b"")

    # The ids of the players added in the hall, until the organizer has said who they are.
    newcomers = models.JSONField(default=list)
    # What the hall called the club's own players, where it differs, by their ids.
    renamed = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]


class Loan(models.Model):
    """The laptop's record."""

    class State(models.TextChoices):
        # The link was sent, and the event has not arrived.
        ASKED = "asked"
        HELD = "held"
        # It takes no more changes, and the server has not said that it has them all.
        LEAVING = "leaving"
        RETURNED = "returned"
        RECLAIMED = "reclaimed"

    OPEN = (State.HELD, State.LEAVING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="loans")
    state = models.CharField(max_length=16, choices=State.choices, default=State.ASKED)
    link_digest = models.CharField(max_length=64, blank=True)
    ticket = models.CharField(max_length=64, blank=True)
    # Empty where the server has no address that may be called.
    server = models.CharField(max_length=MAX_BASE, blank=True)
    handover = models.CharField(max_length=16, blank=True)
    key = models.CharField(max_length=64, blank=True)
    # By the server's clock.
    made_at = models.DateTimeField(null=True)

    # Raised by each snapshot and each change of state.
    number = models.BigIntegerField(default=0)
    # The number that the server was last known to have.
    confirmed = models.BigIntegerField(default=0)
    # The digests of that snapshot and of those sent since. The server must have one of them.
    marks = models.JSONField(default=list)
    # The last snapshot has left, so the server may be writing already.
    sealed = models.BooleanField(default=False)
    # When the server last had all that is here, and the club's stamp at that moment.
    through_at = models.DateTimeField(null=True)
    through_stamp = models.CharField(max_length=16, blank=True)
    # Why the last try failed.
    trouble = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["-made_at"]

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN
