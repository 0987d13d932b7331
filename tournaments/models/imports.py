from django.db import models

from scoring.models import Club
from scoring.models.ids import Identified
from scoring.names import MAX_NAME
from tournaments.models.tournament import Tournament


class Import(Identified):
    """A file on its way into a club. What it adds carries its id, so that it can be undone."""

    class State(models.TextChoices):
        PREVIEW = "preview"
        DONE = "done"
        UNDONE = "undone"

    # Release 0.1.0 was reader 1, whose digests of rows had Ñ as N, and some other days.
    READER = 2

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    # Where it is a list of entrants.
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    # Kept only until it is imported.
    data = models.BinaryField(default=b"")
    digest = models.CharField(max_length=64)
    state = models.CharField(max_length=8, choices=State.choices, default=State.PREVIEW)
    # How many games, players and entrants it added.
    added = models.JSONField(default=dict)
    entrants = models.JSONField(default=list)
    # What it takes to undo its changes to the "games" and "players" that the club had.
    changed = models.JSONField(default=dict)
    # The roles that were chosen for a header's columns, by its digest. The club remembers them.
    columns = models.JSONField(default=dict)
    reader = models.PositiveSmallIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name
