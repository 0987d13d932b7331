from django.db import models

from scoring.models.club import Club
from scoring.models.ids import Identified
from scoring.names import MAX_KEY, MAX_LICENCE, MAX_NAME


class Player(Identified):
    """Someone who plays at the club. A player needs no account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    # Unique in the club: namesakes carry a mark in it, as in “José García (Cheo)”.
    name = models.CharField(max_length=MAX_NAME)
    nickname = models.CharField(max_length=MAX_NAME, blank=True)
    key = models.CharField(max_length=MAX_KEY)
    nickname_key = models.CharField(max_length=MAX_KEY, blank=True)
    licence = models.CharField(max_length=MAX_LICENCE, blank=True)
    licence_key = models.CharField(max_length=MAX_KEY, blank=True)
    # The club that they play for, which need not keep its books here.
    home_club = models.CharField(max_length=MAX_NAME, blank=True)
    # The name without its mark, while someone else has it too.
    shared_name = models.CharField(max_length=MAX_NAME, blank=True)
    shared_key = models.CharField(max_length=MAX_KEY, blank=True)
    # Their mark if nothing else tells them apart; 0 until they first have a namesake.
    namesake_number = models.PositiveIntegerField(default=0)

    # The id of what brought them in: an import, a registration or a match's card.
    origin = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["club", "key"], name="one_player_per_name"),
            models.UniqueConstraint(
                fields=["club", "licence_key"],
                condition=~models.Q(licence_key=""),
                name="one_player_per_licence",
            ),
        ]
        indexes = [models.Index(fields=["club", "nickname_key"])]

    def __str__(self) -> str:
        return self.name

    @property
    def short_name(self) -> str:
        """For narrow places, which cut a name short: so a namesake's mark comes first."""
        if not self.shared_name or self.name.endswith(f" ({self.nickname})"):
            return self.nickname or self.name
        name, bracket, mark = self.name.rpartition(" (")
        return f"{bracket}{mark} {name}".strip()

    @property
    def particulars(self) -> str:
        """What else is known of them, besides what their name says."""
        known = (self.nickname, self.home_club, self.licence)
        return " · ".join(each for each in known if each and not self.name.endswith(f"({each})"))

    @property
    def own_name(self) -> str:
        return self.shared_name or self.name

    @property
    def own_key(self) -> str:
        return self.shared_key or self.key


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
