from django.db import models
from django.utils.translation import gettext_lazy as _

from scoring.models import Player
from scoring.models.ids import Identified
from scoring.names import MAX_NAME, MAX_NOTE
from tournaments.models.stage import Stage
from tournaments.models.tournament import Tournament


class Entrant(Identified):
    """A pair, an individual or a squad in one tournament."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    seed = models.PositiveIntegerField()
    name = models.CharField(max_length=2 * MAX_NAME + 3)
    # If not, the name is a copy of its players' names, and follows them.
    own_name = models.BooleanField(default=False)
    # The club that it plays for, which need not keep its books here.
    club = models.CharField(max_length=MAX_NAME, blank=True)
    status = models.CharField(max_length=16, choices=Status.choices, default=Status.PLAYING)
    # The stage in which its matches count for nobody.
    annulled_in = models.ForeignKey(Stage, models.SET_NULL, null=True, related_name="+")
    # The number of a round that it will miss.
    sits_out = models.PositiveSmallIntegerField(null=True)
    # A table that it keeps all day.
    table = models.PositiveSmallIntegerField(null=True)
    # Who sits for an individual from now on. The record stays the individual's.
    stand_in = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    checked_in = models.BooleanField(default=False)
    # The fee that the desk has taken, in cents.
    paid = models.BigIntegerField(null=True)
    # Its categories.
    tags = models.JSONField(default=list)

    class Meta:
        ordering = ["seed"]

    def __str__(self) -> str:
        return self.name

    @property
    def gone(self) -> bool:
        return self.status != self.Status.PLAYING


class Member(models.Model):
    """Who plays for an entrant from now on. Each game remembers who really sat in it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="members")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return str(self.player)


class Penalty(models.Model):
    """Points taken from an entrant in one stage. With none, it is a warning."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="penalties")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    # The one at fault, where it was not the whole side.
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    points = models.PositiveIntegerField()
    reason = models.CharField(max_length=MAX_NOTE)
    round_number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]
