from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.engine.codec import read_rules
from scoring.engine.rules import Rules
from scoring.models import Change, Club
from scoring.models.ids import Identified, new_stamp
from scoring.names import MAX_NAME
from tournaments.engine.discipline import Discipline
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.models.league import League
from tournaments.models.rulebook import Rulebook


class Tournament(Identified):
    class Kind(models.TextChoices):
        PAIRS = "pairs", _("Pairs")
        INDIVIDUALS = "individuals", _("Individuals")
        SQUADS = "squads", _("Club squads")

    class Scoring(models.TextChoices):
        DESK = "desk", _("Only the desk enters results")
        ACCEPT = "accept", _("Tables report, and the desk accepts")
        CONFIRM = "confirm", _("Tables report, and the other side confirms")

    class RunOn(models.TextChoices):
        # This is the server, and a laptop has the event.
        LAPTOP = "laptop"
        # This is the laptop, which keeps only a copy.
        SERVER = "server"

    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=MAX_NAME)
    date = models.DateField()
    kind = models.CharField(max_length=16, choices=Kind.choices, default=Kind.PAIRS)
    rules = models.JSONField()
    points = models.JSONField()
    # The fields of `discipline`.
    refereeing = models.JSONField(default=dict)
    draws_allowed = models.BooleanField(default=False)
    seed = models.BigIntegerField()
    # How many the hall has; None for as many as are needed.
    tables = models.PositiveSmallIntegerField(null=True)
    # The length of a round on the clock, as last set.
    round_minutes = models.PositiveSmallIntegerField(null=True)
    # How long after a round's start its warning sounds. With none, see `queries.clock`.
    warning_minutes = models.PositiveSmallIntegerField(null=True)
    # When time is up the hand is finished; with this, one more is played after it.
    one_more_hand = models.BooleanField(default=False)
    scoring = models.CharField(max_length=8, choices=Scoring.choices, default=Scoring.ACCEPT)
    rulebook = models.ForeignKey(Rulebook, models.SET_NULL, null=True, related_name="tournaments")
    # Entrants' numbers that were given and are free again. They may be on paper.
    spent_numbers = models.JSONField(default=list)
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="tournaments")
    # Its rank among the league's divisions, from 1. A cup has none.
    division = models.PositiveSmallIntegerField(null=True)
    # Closed by the organizer: nothing changes until it is reopened.
    closed = models.BooleanField(default=False)
    # Where it is changed, if not here. See `Handover`.
    run_on = models.CharField(max_length=8, choices=RunOn.choices, blank=True)
    # The last moment at which it was known to be as the laptop has it.
    heard_at = models.DateTimeField(null=True)

    # A copy of what the results give.
    finished = models.BooleanField(default=False)
    # It finished under 0.1.0, which gave the same place in different groups one final place.
    shares_group_places = models.BooleanField(default=False)
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")

    stamp = models.CharField(max_length=16, default=new_stamp)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-date", "-created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def full_name(self) -> str:
        """Away from its league's pages, “First division” says too little."""
        league = self.league
        return f"{league} · {self.name}" if league and league.name != self.name else self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    def player_names(self, *, stand_ins: bool = False) -> defaultdict[str, list[str]]:
        """By the entrant's id, in their order. `stand_ins` names who sits for an individual."""
        names = defaultdict(list)
        rows = self.members.values_list("entrant", "player__name", "entrant__stand_in__name")
        for entrant, name, stand_in in rows:
            names[entrant].append(stand_in if stand_ins and stand_in else name)
        return names

    def usual_players(self, entrants: Iterable[str]) -> defaultdict[str, list[str]]:
        """The ids of those who sit for each entrant, where a match has no line-up of its own."""
        players = defaultdict(list)
        members = self.members.filter(entrant__in=entrants)
        for entrant, *either in members.values_list("entrant", "entrant__stand_in", "player"):
            players[entrant].append(either[0] or either[1])
        return players

    @cached_property
    def new_lines(self) -> list[Change]:
        """The history written through this very object, by which a page says what was done."""
        return []

    @property
    def layout(self) -> str:
        """The first half of the stamp. It outlasts a change to the matches alone, so that a reader
        may keep all else that it has read."""
        return self.stamp[: len(self.stamp) // 2]

    def next_stamp(self, *, same_layout: bool) -> str:
        kept = self.layout if same_layout else ""
        return kept + new_stamp()[len(kept) :]

    @property
    def locked(self) -> bool:
        """Its play cannot be changed here and now."""
        return self.closed or bool(self.run_on)

    @property
    def quiet_minutes(self) -> int | None:
        """Since the laptop that has it was heard from. Past an hour, pages stop counting."""
        if not self.heard_at:
            return None
        return min(60, max(0, (timezone.now() - self.heard_at) // timedelta(minutes=1)))

    @property
    def system(self) -> PointSystem:
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in self.points.items()
        }
        values["game_points"] = GamePoints(**values["game_points"])
        return PointSystem(**values)

    @property
    def discipline(self) -> Discipline:
        sanctions = tuple(self.refereeing.get("sanctions", ()))
        return Discipline(**self.refereeing | {"sanctions": sanctions})

    @property
    def is_timed(self) -> bool:
        return bool(self.round_minutes or self.warning_minutes)

    @property
    def game_rules(self) -> Rules:
        return read_rules(self.rules)

    @property
    def side_size(self) -> int:
        """Players on one side of a table, where an entrant fills it alone."""
        return 2 if self.kind != self.Kind.INDIVIDUALS and self.rules["partners"] else 1

    def rules_at_table(self, target: int, players_a_side: int) -> Rules:
        """A match has two sides, so without a partner it is one against one."""
        if players_a_side == 2:
            return replace(self.game_rules, target=target)
        return replace(self.game_rules, target=target, players=2, partners=False)


MAX_BASE = 300
MAX_PRINTED = 10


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

    @classmethod
    def of(cls, tournament: Tournament) -> "Hall":
        return cls.objects.filter(tournament=tournament).first() or cls(tournament=tournament)
