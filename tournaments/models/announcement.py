from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scoring.models import Logo
from scoring.models.ids import Identified, new_link
from scoring.names import MAX_NAME, MAX_NOTE
from tournaments.engine.prizes import Offer
from tournaments.models.entrant import Entrant
from tournaments.models.tournament import Tournament

MAX_DETAILS = 4000


class Announcement(models.Model):
    """What an event says of itself before play, and of its prizes. Money is in cents."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="+")
    time = models.TimeField(null=True)
    venue = models.CharField(max_length=MAX_NOTE, blank=True)
    fee = models.BigIntegerField(default=0)
    currency = models.CharField(max_length=8, blank=True)
    # The organizer's own, which is meant to be public.
    contact = models.CharField(max_length=MAX_NOTE, blank=True)
    details = models.CharField(max_length=MAX_DETAILS, blank=True)

    takes_registrations = models.BooleanField(default=False)
    cap = models.PositiveSmallIntegerField(null=True)
    # The last day on which it takes them.
    closes_on = models.DateField(null=True)
    needs_approval = models.BooleanField(default=False)

    categories = models.JSONField(default=list)
    # None for the sum of the fees paid.
    pot = models.BigIntegerField(null=True)
    one_prize_each = models.BooleanField(default=False)

    @classmethod
    def of(cls, tournament: Tournament) -> "Announcement":
        found = cls.objects.filter(tournament=tournament).first() or cls()
        found.tournament = tournament
        return found


class Registration(Identified):
    """A request to play, made with no account."""

    class Status(models.TextChoices):
        SEEKING = "seeking", _("Looking for a partner")
        PENDING = "pending", _("Waiting for approval")
        WAITING = "waiting", _("On the waiting list")
        ADMITTED = "admitted", _("Entered")
        CANCELLED = "cancelled", _("Cancelled")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    # The secret by which its maker changes or cancels it.
    link = models.CharField(max_length=32, default=new_link, unique=True)
    status = models.CharField(max_length=16, choices=Status.choices)
    entrant = models.OneToOneField(Entrant, models.SET_NULL, null=True, related_name="+")
    first = models.CharField(max_length=MAX_NAME)
    second = models.CharField(max_length=MAX_NAME, blank=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    club = models.CharField(max_length=MAX_NAME, blank=True)
    tags = models.JSONField(default=list)
    # Never public.
    contact = models.CharField(max_length=MAX_NOTE, blank=True)
    # Its turn in the queue.
    queued_at = models.DateTimeField()
    # The phone that made it, which can ask for the link again.
    browser = models.CharField(max_length=32, blank=True)
    # The second player's own, where each registered alone and the desk paired them.
    second_link = models.CharField(max_length=32, blank=True, db_index=True)
    second_contact = models.CharField(max_length=MAX_NOTE, blank=True)
    second_browser = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["queued_at", "id"]

    def __str__(self) -> str:
        return " / ".join(self.players)

    def get_absolute_url(self) -> str:
        return reverse("registration", args=[self.link])

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name for name in (self.first, self.second) if name)

    @property
    def contacts(self) -> str:
        return "; ".join(filter(None, [self.contact, self.second_contact]))

    @property
    def turn(self) -> int:
        """Its number on the waiting list."""
        waiting = self.tournament.registrations.filter(status=self.Status.WAITING)
        return waiting.filter(queued_at__lte=self.queued_at).count()

    def turn_round(self) -> None:
        """Makes, unsaved, the second of two who were paired its first."""
        self.first, self.second = self.second, self.first
        self.link, self.second_link = self.second_link, self.link
        self.contact, self.second_contact = self.second_contact, self.contact
        self.browser, self.second_browser = self.second_browser, self.browser

    def follow_entrant(self) -> None:
        """Takes up, unsaved, what the desk has changed since it was entered."""
        if entrant := self.entrant:
            if names := list(entrant.members.values_list("player__name", flat=True)):
                self.first, self.second = [*names, ""][:2]
            self.name = entrant.name if entrant.own_name else ""
            self.club, self.tags = entrant.club, entrant.tags


class Sponsor(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sponsors")
    name = models.CharField(max_length=MAX_NAME)
    logo = models.OneToOneField(Logo, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]


class Prize(models.Model):
    """A thing, an amount in cents, a share of the pot in hundredths of a percent, or several."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prizes")
    # A category or a club; empty for the whole field.
    category = models.CharField(max_length=MAX_NAME, blank=True)
    place = models.PositiveSmallIntegerField()
    thing = models.CharField(max_length=MAX_NAME, blank=True)
    amount = models.BigIntegerField(default=0)
    share = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "category", "place"], name="one_prize_per_place"
            )
        ]

    @property
    def offer(self) -> Offer:
        return Offer(self.category, self.place, self.thing, self.amount, self.share)
