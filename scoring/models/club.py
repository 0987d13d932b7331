from datetime import date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from scoring.engine.presets import PRESETS
from scoring.models.ids import Identified, new_stamp
from scoring.names import MAX_KEY, MAX_NAME


class Club(Identified):
    # An hour before this, at a club night, is past its midnight.
    DAWN = time(6)

    name = models.CharField(max_length=MAX_NAME)
    time_zone = models.CharField(max_length=64, default="America/Havana")
    is_public = models.BooleanField(default=True)
    # What new games start with: a preset's name or the id of some house rules.
    default_rules = models.CharField(max_length=32, default="cuban")
    # Its own words for the game, with spaces between; empty for those of its usual rules.
    words = models.CharField(max_length=64, blank=True)
    # As #rrggbb; empty for the usual green.
    colour = models.CharField(max_length=7, blank=True)
    logo = models.ForeignKey("Logo", models.SET_NULL, null=True, related_name="+")
    stamp = models.CharField(max_length=16, default=new_stamp)
    # As the stamp, but a hand in an unfinished game leaves it alone.
    records_stamp = models.CharField(max_length=16, default=new_stamp)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def colours_url(self) -> str:
        return self.colour and reverse("colours", args=[self.colour[1:]])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @cached_property
    def usual_preset(self) -> str:
        """The preset that its usual rules are, or started from."""
        if self.default_rules in PRESETS:
            return self.default_rules
        own = self.house_rules.filter(pk=self.default_rules).first()
        return own.rules["preset"] if own else ""

    def keeps_licences(self) -> bool:
        """Or home clubs. If it does not, they stay out of its pages and files."""
        return self.players.exclude(licence="", home_club="").exists()

    def day_of(self, moment: datetime | None = None) -> date:
        """The date on the club's own wall; today, if no moment is given."""
        return timezone.localdate(moment, self.zone)

    def noon_of(self, day: date) -> datetime:
        """The moment given to a game of which only the day is known."""
        return datetime.combine(day, time(12), self.zone)


class Logo(Identified):
    """A club's or a sponsor's. It never changes: another picture is another row."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="logos")
    png = models.BinaryField()


class HouseRules(Identified):
    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    name = models.CharField(max_length=MAX_NAME)
    key = models.CharField(max_length=MAX_KEY)
    rules = models.JSONField()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_rules_per_name")]

    def __str__(self) -> str:
        return self.name
