from django.db import models

from scoring.models.game import Game


class Hand(models.Model):
    """A hand as it was entered, and what it was awarded: an upgrade never rescores it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    entry = models.JSONField()
    award = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_hand_per_number")
        ]

    def __str__(self) -> str:
        return str(self.number)
