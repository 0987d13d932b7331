from django.db import models
from django.urls import reverse

from scoring.models import Club
from scoring.models.ids import Identified
from scoring.names import MAX_NAME

SEASON_CRITERIA = ("wins", "win_rate", "effectiveness")


def usual_criteria() -> list[str]:
    return list(SEASON_CRITERIA)


class Season(Identified):
    """A range of days, both included, and how its tables are made."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    start = models.DateField()
    end = models.DateField()
    criteria = models.JSONField(default=usual_criteria)
    # The games that a player needs for a place; and a pair, of two such players.
    min_games = models.PositiveSmallIntegerField(default=1)
    min_pair_games = models.PositiveSmallIntegerField(default=1)
    with_tournaments = models.BooleanField(default=True)
    # For first place in a tournament, for second, and so on.
    place_points = models.JSONField(default=list)

    class Meta:
        ordering = ["-start", "name"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(start__lte=models.F("end")), name="season_ends_later"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_saved(self) -> bool:
        """The tables of all time are those of a season that is not."""
        return not self._state.adding

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])
