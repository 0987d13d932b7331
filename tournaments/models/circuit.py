from decimal import Decimal

from django.db import models
from django.urls import reverse

from scoring.models import Club
from scoring.models.ids import Identified
from scoring.names import MAX_NAME
from tournaments.models.tournament import Tournament


class Circuit(Identified):
    """A ranking of players by their places in chosen tournaments."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="circuits")
    name = models.CharField(max_length=MAX_NAME)
    # For first place in a tournament, for second, and so on.
    place_points = models.JSONField()
    # How many of a player's results count; all, if not given.
    best = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circuit", args=[self.pk])


class CircuitEvent(models.Model):
    circuit = models.ForeignKey(Circuit, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    hundredths = models.PositiveIntegerField(default=100)

    class Meta:
        ordering = ["tournament__date", "tournament__created_at"]
        constraints = [
            models.UniqueConstraint(fields=["circuit", "tournament"], name="once_in_a_circuit")
        ]

    @property
    def weight(self) -> Decimal:
        return Decimal(self.hundredths) / 100
