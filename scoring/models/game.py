import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.engine.figures import score_text
from scoring.models.club import Club
from scoring.models.ids import Identified, new_id
from scoring.models.player import Player

# Sorts games as they were played.
ORDER_OF_PLAY = "day", "played_at", "pk"


class Game(Identified):
    """One game at one table. Totals, winner and pollona are a copy of what its facts give."""

    class Result(models.TextChoices):
        HANDS = "hands"
        TOTALS = "totals"
        FORFEIT = "forfeit"

    # A game with no club belongs to whoever holds its link.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="games")
    link = models.CharField(max_length=32, blank=True)
    # The browser that started it, which finds it again by a cookie.
    browser = models.CharField(max_length=32, blank=True, db_index=True)
    # What a table with no club calls its sides; "" for the usual name.
    side_names = models.JSONField(default=list)
    # The id of whatever the game is part of; see `scoring.hosting`.
    host = models.CharField(max_length=16, blank=True, db_index=True)
    # Shared by the games that the same players play one after another.
    sitting = models.CharField(max_length=16, default=new_id, db_index=True)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_game")
    # The id of the club night that it was part of, if it has no host.
    night = models.CharField(max_length=16, blank=True)
    # The id of the import that brought it in.
    origin = models.CharField(max_length=16, blank=True, db_index=True)
    # A digest of the file's row, by which it is known again whatever has been changed since.
    origin_row = models.CharField(max_length=16, blank=True)

    rules = models.JSONField()
    draws_allowed = models.BooleanField(default=False)
    first_opener = models.PositiveSmallIntegerField(null=True)

    result = models.CharField(max_length=8, choices=Result.choices, default=Result.HANDS)
    timed = models.BooleanField(default=False)
    absent = models.JSONField(default=list)

    totals = models.JSONField()
    finished = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    pollona = models.BooleanField(default=False)
    # Has a hand or a result.
    started = models.BooleanField(default=False)
    # A finished result was changed.
    corrected = models.BooleanField(default=False)

    revision = models.PositiveIntegerField(default=0)
    # The day of play; see `scoring.services.days`.
    day = models.DateField()
    # Someone gave it that day, which neither the clock nor a round's date may change.
    own_day = models.BooleanField(default=False)
    # Orders a day's games: the hour of play if it is known, else when it was written down.
    played_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    # Not stored: the host's link by which a phone at the table, with no account, has opened it.
    table_link = ""

    class Meta:
        indexes = [
            models.Index(fields=["club", "day", "played_at"], name="games_in_order_of_play"),
            models.Index(
                fields=["club", "updated_at"],
                condition=models.Q(club=None),
                name="games_of_no_club",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["link"], condition=~models.Q(link=""), name="one_game_per_link"
            ),
            models.CheckConstraint(
                condition=models.Q(club__isnull=False) | ~models.Q(link=""),
                name="game_has_club_or_link",
            ),
            models.CheckConstraint(
                condition=models.Q(finished=True) | models.Q(winner=None, pollona=False),
                name="open_game_has_no_winner",
            ),
        ]

    def __str__(self) -> str:
        return score_text(self.totals)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.reference])

    @property
    def hour(self) -> datetime.time | None:
        """On the club's wall, to the minute. None if it was written down on another day."""
        if not self.club:
            return None
        at = self.played_at.astimezone(self.club.zone)
        later = (at.date() - self.day).days
        small_hours = later == 1 and (self.night or self.origin) and at.time() < Club.DAWN
        return datetime.time(at.hour, at.minute) if later == 0 or small_hours else None

    @property
    def reference(self) -> str:
        if self.table_link:
            return f"{self.pk}-{self.table_link}"
        return self.pk if self.club_id else self.link


class Seat(models.Model):
    """Who really sat where. Seats count from 1, in playing order."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
        ]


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
