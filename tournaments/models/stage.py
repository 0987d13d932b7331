from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.engine.cards import CardTerms
from tournaments.engine.draw import Format
from tournaments.engine.formats.registry import FORMATS
from tournaments.engine.match import Terms
from tournaments.engine.plan import Plan
from tournaments.models.tournament import Tournament


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    options = models.JSONField()
    # Entrant ids by group, from its first round on. After the first stage, a copy of who came
    # through, as is `others` of who did not.
    groups = models.JSONField(null=True)
    others = models.JSONField(default=list)
    # Who had left by the time that it began.
    passed_over = models.JSONField(default=list)
    # Pairs of places in a bracket that the organizer exchanged, from 0.
    swaps = models.JSONField(default=list)
    # See `Facts`.
    keeps_old_order = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_per_number")
        ]

    @property
    def plan(self) -> Plan:
        return Plan(**self.options)

    @property
    def format(self) -> Format:
        return FORMATS[self.options["format"]]

    @property
    def started(self) -> bool:
        return self.groups is not None

    def usual_terms(self, tournament: Tournament) -> Terms:
        """What its rounds are played to, unless a draw says otherwise."""
        plan, draws = self.plan, tournament.draws_allowed and not self.format.is_bracket
        return Terms(plan.target or tournament.rules["target"], plan.best_of, 1, draws)

    def card_terms(self, tournament: Tournament, leg: int = 0) -> CardTerms | None:
        """Rules with no partners make every game a singles."""
        plan = self.plan
        if not (games := (leg == 2 and plan.return_games) or plan.games_per_match):
            return None
        singles = plan.singles if tournament.side_size == 2 else games
        return CardTerms(games, singles, may_be_level=leg == 1 or not self.format.is_bracket)


class Settlement(models.Model):
    """How a tie was broken. A play-off played here has rounds; anything else, an order."""

    class Method(models.TextChoices):
        LOT = "lot", _("Lot")
        PLAY_OFF = "play-off", _("Play-off")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="settlements")
    method = models.CharField(max_length=16, choices=Method.choices)
    entrants = models.JSONField()

    class Meta:
        ordering = ["id"]
