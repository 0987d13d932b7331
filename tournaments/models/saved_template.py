from django.db import models

from scoring.models import Club
from scoring.models.ids import Identified
from scoring.names import MAX_KEY, MAX_NAME, MAX_NOTE
from tournaments.models.rulebook import Rulebook


class SavedTemplate(Identified):
    """A club's own way to start a tournament."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="event_templates")
    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=MAX_KEY)
    sentence = models.CharField(max_length=MAX_NOTE, blank=True)
    # As `queries/event_templates.py` writes and reads them.
    terms = models.JSONField()
    rulebook = models.ForeignKey(Rulebook, models.SET_NULL, null=True, related_name="templates")

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["club", "key"], name="one_template_per_name")
        ]

    def __str__(self) -> str:
        return self.name
