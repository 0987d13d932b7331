from django.db import models

from scoring.models import Player
from scoring.models.ids import new_link
from tournaments.models.entrant import Entrant


class Signing(models.Model):
    """A player's coming to a league's team, or going. A transfer is one of each, on one day.

    `Member` has the squad after all of them, so the squad of any day is found by going back.
    """

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="signings")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    # The first day on which it holds.
    day = models.DateField()
    joins = models.BooleanField()

    class Meta:
        ordering = ["day", "id"]


class Captain(models.Model):
    """The secret by which a team sends and answers cards. Deleting it revokes the link."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="+")
    link = models.CharField(max_length=32, default=new_link, unique=True)
