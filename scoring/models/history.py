from django.db import models
from django.utils import timezone

from scoring.models.club import Club
from scoring.models.game import Game
from scoring.models.user import User
from scoring.names import MAX_NOTE

MAX_REQUEST_KEY = 100


class Change(models.Model):
    """One line of the history: who changed what, when, from what to what, and why."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="changes")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="changes")
    host = models.CharField(max_length=16, blank=True, db_index=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Who it was, where the club came from another install and the account did not.
    signed = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=32)
    # What the sentence about this change needs: names, numbers.
    values = models.JSONField(default=dict)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    reason = models.CharField(max_length=MAX_NOTE, blank=True)
    # The sender's own name for the request, by which a repeat is known.
    key = models.CharField(max_length=MAX_REQUEST_KEY, blank=True)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "key"], condition=~models.Q(key=""), name="one_change_per_key"
            )
        ]

    @property
    def who(self) -> str:
        return str(self.user or self.signed)
