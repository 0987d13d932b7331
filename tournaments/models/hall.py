from django.db import models

from tournaments.models.tournament import Tournament

MAX_BASE = 300


class Hall(models.Model):
    """How phones get in to one tournament. None of it is public."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="+")
    # The address that the organizer chose, where the computer has several.
    base = models.CharField(max_length=MAX_BASE, blank=True)
    wifi_name = models.CharField(max_length=32, blank=True)
    wifi_password = models.CharField(max_length=63, blank=True)
    # The addresses that printed links carry.
    printed = models.JSONField(default=list)
    phone_seen_at = models.DateTimeField(null=True)
    phone_seen_on = models.CharField(max_length=MAX_BASE, blank=True)

    def __str__(self) -> str:
        return self.base

    @classmethod
    def of(cls, tournament: Tournament) -> "Hall":
        return cls.objects.filter(tournament=tournament).first() or cls(tournament=tournament)
