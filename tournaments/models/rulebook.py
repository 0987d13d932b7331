from django.db import models

from scoring.models import Club
from scoring.models.ids import Identified


class Rulebook(Identified):
    """An organizer's own regulations. It never changes, so tournaments and templates share it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rulebooks")
    pdf = models.BinaryField()
