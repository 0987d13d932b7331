from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.models import Game, Player
from scoring.models.ids import Identified
from scoring.names import MAX_NAME, MAX_NOTE
from tournaments.models.stage import Stage
from tournaments.models.tournament import Tournament


def number_tag(number: int | None) -> str:
    """A bare figure would be read as a table or a place."""
    tag = gettext("No. %(number)d") % {"number": number} if number else ""
    return tag.replace(" ", "\N{NO-BREAK SPACE}")


class Entrant(Identified):
    """A pair, an individual or a squad in one tournament."""

    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    seed = models.PositiveIntegerField()
    # What it is called by on the day. A row of 0.1.0 has 0 until it is filled in.
    number = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=2 * MAX_NAME + 3)
    # If not, the name is a copy of its players' names, and follows them.
    own_name = models.BooleanField(default=False)
    # The club that it plays for, which need not keep its books here.
    club = models.CharField(max_length=MAX_NAME, blank=True)
    status = models.CharField(max_length=16, choices=Status.choices, default=Status.PLAYING)
    # Disqualified by its fouls alone, so that taking one back lets it play on.
    expelled = models.BooleanField(default=False)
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
    # Where it plays at home.
    venue = models.CharField(max_length=MAX_NAME, blank=True)
    # In a league's cup, the team of its division, whose squad, venue and captain it has.
    team = models.ForeignKey("self", models.SET_NULL, null=True, related_name="cup_entries")

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"],
                condition=models.Q(number__gt=0),
                name="one_entrant_per_number",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def tag(self) -> str:
        return number_tag(self.number)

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
    """Points taken from an entrant: off one game, or else off its total in one stage. With none,
    it is a warning."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="penalties")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    # The one at fault, where it was not the whole side.
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    points = models.PositiveIntegerField()
    reason = models.CharField(max_length=MAX_NOTE)
    round_number = models.PositiveSmallIntegerField()
    # The board and number, in its match, of the game that it was given on.
    place = models.JSONField(null=True)
    # None once that game is voided: the foul stands, and takes no points.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def lapsed(self) -> bool:
        return bool(self.place and not self.game_id)

    @property
    def mark(self) -> list[Any]:
        """What a voided result knows it by, since a club's export changes its id."""
        return [self.entrant_id, self.points, self.round_number]
