from django.db import models

from scoring.models.club import Club
from scoring.models.ids import Identified
from scoring.names import MAX_KEY, MAX_NAME


class Player(Identified):
    """Someone who plays at the club. A player needs no account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    nickname = models.CharField(max_length=MAX_NAME, blank=True)
    key = models.CharField(max_length=MAX_KEY)
    nickname_key = models.CharField(max_length=MAX_KEY, blank=True)

    # The id of the import that brought them in.
    origin = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_player_per_name")]
        indexes = [models.Index(fields=["club", "nickname_key"])]

    def __str__(self) -> str:
        return self.name

    @property
    def short_name(self) -> str:
        return self.nickname or self.name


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
