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
    """A club night. `services/club/night_games.py` says which games are part of it."""

    class Method(models.TextChoices):
        LOT = "lot", _("By lot")
        BALANCED = "balanced", _("Balanced by rating")
        WINNERS = "winners", _("Winners stay")

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    # The day of play, however late it ends.
    day = models.DateField()
    # When it was opened here and when it closes, which is on another day if it is copied later.
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    method = models.CharField(max_length=8, choices=Method.choices, default=Method.LOT)
    rules = models.JSONField()
    # How many the club has; None for as many as are needed.
    tables = models.PositiveSmallIntegerField(null=True)
    # The table of each sitting that was seated here, by the sitting's id.
    sittings = models.JSONField(default=dict)

    class Meta:
        ordering = ["-day", "-started_at"]

    def __str__(self) -> str:
        return str(self.day)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def is_live(self) -> bool:
        """It was started on its day or in the small hours after, and not copied from paper."""
        next_day = self.day + datetime.timedelta(days=1)
        return self.started_at < datetime.datetime.combine(next_day, Club.DAWN, self.club.zone)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.ends_at

    @property
    def can_reopen(self) -> bool:
        """Not once it would have ended by itself, nor after another has begun."""
        in_time = timezone.now() < self.started_at + LONGEST_NIGHT
        return in_time and not self.is_open and self.club.nights.latest("started_at") == self

    @property
    def games(self) -> models.QuerySet[Game]:
        """Its own; and sheets that were given its day before it was, if that was afterwards."""
        # 0.1.0 left those past midnight on the next day. The range is for the index.
        days = self.day, self.day + datetime.timedelta(days=1)
        which = models.Q(night=self.pk)
        if self.day != self.club.day_of(self.started_at):
            which |= models.Q(night="", host="", origin="", own_day=True, day=self.day)
        return Game.objects.filter(which, club=self.club_id, day__range=days)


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
