import datetime

from django.db import models
from django.urls import reverse

from scoring.models import Club
from scoring.models.ids import Identified
from scoring.names import MAX_NAME


class League(Identified):
    """One season of a league of teams. Its divisions and cups are tournaments."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="leagues")
    name = models.CharField(max_length=MAX_NAME)
    season = models.CharField(max_length=MAX_NAME, blank=True)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_season")
    # The usual hour of a match, on the club's wall.
    hour = models.TimeField(null=True)
    # As ISO dates, for when the calendar is changed.
    days_off = models.JSONField(default=list)
    # Whether its cards ask for each game's points, or only for who won it.
    keeps_points = models.BooleanField(default=True)
    # After so many hours a card that nobody has answered stands.
    stands_after = models.PositiveSmallIntegerField(null=True)
    # So many go up from each division, and as many come down to it.
    promoted = models.PositiveSmallIntegerField(default=0)

    squad_least = models.PositiveSmallIntegerField(null=True)
    squad_most = models.PositiveSmallIntegerField(null=True)
    # The last day for a signing.
    signings_close = models.DateField(null=True)
    # How often a player may change team in the season.
    transfers_each = models.PositiveSmallIntegerField(null=True)
    # In a match, a player has at most one singles and one doubles.
    once_each = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.name} {self.season}".strip()

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def nights_off(self) -> set[datetime.date]:
        return set(map(datetime.date.fromisoformat, self.days_off))
