from django.db import models

from scoring.models.club import Club
from scoring.models.ids import Identified
from scoring.models.player import Player
from scoring.names import MAX_NAME


class Team(Identified):
    """A standing pair of players, with or without a name of its own."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_team_per_pair"),
            models.CheckConstraint(
                condition=~models.Q(first=models.F("second")), name="team_of_two_players"
            ),
        ]

    def __str__(self) -> str:
        return self.name or f"{self.first} / {self.second}"
