from django.db import models

from scoring.models import Game
from scoring.names import MAX_NOTE
from tournaments.models.match import Match


class Report(models.Model):
    """A result from the table. It counts for nothing until it is accepted or confirmed."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, related_name="reports")
    sheet = models.JSONField()
    reason = models.CharField(max_length=MAX_NOTE, blank=True)
    # It stands only while the game is at this revision.
    revision = models.PositiveIntegerField()
    # The phone that sent it, and its side if known: neither may confirm it.
    browser = models.CharField(max_length=32, blank=True)
    side = models.PositiveSmallIntegerField(null=True)
    disputed = models.BooleanField(default=False)
    objection = models.CharField(max_length=MAX_NOTE, blank=True)

    def __str__(self) -> str:
        return "–".join(map(str, self.sheet["totals"]))

    @classmethod
    def standing(cls) -> models.QuerySet["Report"]:
        return cls.objects.filter(revision=models.F("game__revision"))
