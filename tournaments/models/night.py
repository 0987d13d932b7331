import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.models import Club, Game, Player
from scoring.models.ids import Identified

# A night that nobody closes must not take in next week's games.
LONGEST_NIGHT = datetime.timedelta(hours=18)


class Night(Identified):
    """A club night. Every loose game that is started while it lasts is part of it."""

    class Method(models.TextChoices):
        LOT = "lot", _("By lot")
        BALANCED = "balanced", _("Balanced by rating")
        WINNERS = "winners", _("Winners stay")

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    method = models.CharField(max_length=8, choices=Method.choices, default=Method.LOT)
    rules = models.JSONField()
    # How many the club has; None for as many as are needed.
    tables = models.PositiveSmallIntegerField(null=True)
    # The table of each sitting that was seated here, by the sitting's id.
    sittings = models.JSONField(default=dict)

    class Meta:
        ordering = ["-started_at"]

    def __str__(self) -> str:
        return str(self.day)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def day(self) -> datetime.date:
        return self.club.day_of(self.started_at)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.ends_at

    @property
    def can_reopen(self) -> bool:
        """Not once it would have ended by itself, nor after another has begun."""
        in_time = timezone.now() < self.started_at + LONGEST_NIGHT
        return in_time and not self.is_open and self.club.nights.first() == self

    @property
    def games(self) -> models.QuerySet[Game]:
        span = (self.started_at, self.ends_at)
        return Game.objects.filter(club=self.club_id, host="", origin="", played_at__range=span)


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Off once they have left.
    present = models.BooleanField(default=True)
    arrived_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["arrived_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["night", "player"], name="one_visit_a_night")
        ]

    def __str__(self) -> str:
        return str(self.player)
