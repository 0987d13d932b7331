from django.db import models

from tournaments.engine.cards import CardTerms
from tournaments.engine.match import Terms
from tournaments.models.stage import Settlement, Stage
from tournaments.models.tournament import Tournament


class Round(models.Model):
    """A published draw. Rounds are numbered through the whole tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # The tie that it is played to break.
    play_off = models.ForeignKey(Settlement, models.CASCADE, null=True, related_name="rounds")
    # The day on which it is played. With none, see `engine.days`.
    date = models.DateField(null=True)

    # Play has come to it. See `engine.schedule`.
    reached = models.BooleanField(default=False)
    target = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField(default=1)
    boards = models.PositiveSmallIntegerField(default=1)
    draws_allowed = models.BooleanField(default=False)
    # The fields of `CardTerms`, where its matches are cards.
    card = models.JSONField(null=True)
    # What is notable about the draw: each a code and its values.
    notes = models.JSONField(default=list)
    # Fixtures of a bracket given as walkovers, with the entrant who had left.
    scratched = models.JSONField(default=list)
    # A running clock has the moment at which it ends; a paused one, the seconds that are left.
    clock_ends_at = models.DateTimeField(null=True)
    clock_left = models.PositiveIntegerField(null=True)
    # The length that its clock was started with; 0 where it only counts to the warning.
    clock_minutes = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return str(self.number)

    def tables_along(self, board: int) -> int:
        """How far a board sits from its match's first table. A deciding game is at that one."""
        return (board - 1) % self.boards

    def table_of(self, first: int | None, board: int) -> int | None:
        """The table of a board, given its match's first. None while the match waits for one."""
        return first and first + self.tables_along(board)

    @property
    def terms(self) -> Terms:
        return Terms(self.target, self.best_of, self.boards, self.draws_allowed, self.card_terms)

    @property
    def card_terms(self) -> CardTerms | None:
        return CardTerms(**self.card) if self.card else None

    @property
    def at_own_venues(self) -> bool:
        """A league's cards have no hall, so their tables' numbers mean nothing."""
        return bool(self.card) and self.boards == 1

    @property
    def usual_boards(self) -> int:
        return self.terms.usual_boards
