import datetime
from typing import cast

from django.db import models

from scoring.engine.figures import score_text
from scoring.models import Game
from scoring.models.ids import Identified, new_link
from scoring.names import MAX_NAME, MAX_NOTE
from tournaments.engine.match import Side
from tournaments.engine.sanctions import Score, read_sanctions
from tournaments.models.entrant import Entrant
from tournaments.models.round import Round
from tournaments.models.tournament import Tournament


class Match(Identified):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    position = models.PositiveSmallIntegerField()
    # Its fixture, in a bracket.
    key = models.CharField(max_length=32, blank=True)
    # Squads take this table and the following ones. None while it waits for one.
    table = models.PositiveSmallIntegerField(null=True)
    # Forfeited by the program, since one side had left.
    conceded = models.BooleanField(default=False)

    # A copy of its finished games, so that a table is made without reading them.
    scores = models.JSONField(default=list)
    finished = models.BooleanField(default=False)
    # The secret on its score sheet, by which the table keeps its own score.
    link = models.CharField(max_length=32, default=new_link, unique=True)

    # What its card says of games that have no sheet, as a list of `Score`.
    card = models.JSONField(default=list)
    # Only the card's total is known, and not who won which of those games.
    only_total = models.BooleanField(default=False)
    # In a return leg, a copy of the games that each of its sides won in the first.
    first_leg = models.JSONField(null=True)
    # Where these are not given, they are its round's, its league's and its home side's.
    date = models.DateField(null=True)
    hour = models.TimeField(null=True)
    venue = models.CharField(max_length=MAX_NAME, blank=True)
    # It is off, with no new date yet.
    postponed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["tournament", "finished"])]
        constraints = [
            models.UniqueConstraint(fields=["round", "position"], name="one_match_per_position")
        ]

    @property
    def day(self) -> datetime.date | None:
        """Its own, or else its round's. One that is postponed has none."""
        return None if self.postponed else self.date or self.round.date

    def sides(self) -> tuple[Side, Side]:
        """Each side's entrants, by id."""
        rows = list(self.appearances.values_list("side", "entrant"))
        return tuple(e for at, e in rows if at == 1), tuple(e for at, e in rows if at == 2)


class Appearance(models.Model):
    """An entrant's one place in a round: a side of a match, or a pause."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="appearances")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="appearances")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="appearances")
    side = models.PositiveSmallIntegerField(null=True)
    # One of `engine.facts.Pause`.
    pause = models.CharField(max_length=8, blank=True)
    # Ids of who plays this match, board by board, where it is not the entrant's usual players.
    # On a card it has "" for a seat that was not named.
    lineup = models.JSONField(null=True)
    # That line-up was pointed out, and the secretary has decided.
    ruled_on = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_table_per_round"),
            models.CheckConstraint(
                condition=models.Q(match__isnull=False, side__isnull=False, pause="")
                | (models.Q(match__isnull=True, side__isnull=True) & ~models.Q(pause="")),
                name="plays_or_pauses",
            ),
        ]


class MatchGame(models.Model):
    """A game's place in a match. `scoring` knows only that the game has a host."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    board = models.PositiveSmallIntegerField(default=1)
    number = models.PositiveSmallIntegerField(default=1)
    # A copy of what the penalties take from it, as a list of `Sanction`, if anything.
    sanctions = models.JSONField(null=True)

    class Meta:
        ordering = ["board", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "board", "number"], name="one_game_per_place")
        ]

    @property
    def table(self) -> int | None:
        return self.match.round.table_of(self.match.table, self.board)

    @property
    def score(self) -> Score:
        """Nothing comes off a forfeit, since nothing was played."""
        game = self.game
        result = tuple(game.totals), game.winner, game.pollona, tuple(game.absent)
        sanctions = () if game.absent else read_sanctions(self.sanctions)
        return Score(self.board, self.number, *result, sanctions)


class Report(models.Model):
    """A result from the table. It counts for nothing until it is accepted or confirmed."""

    # With none it is a captain's, of the whole match, and its sheet is a `Card`.
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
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
    # When a card began to wait for its answer. None for one that cannot stand unanswered.
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(game=None), name="one_card_per_match"
            )
        ]

    def __str__(self) -> str:
        return score_text(self.sheet["totals"])

    @property
    def its_game(self) -> Game:
        """For one that is known to be of a game."""
        return cast(Game, self.game)

    @property
    def photos(self) -> list[str]:
        """The ids of those that go with it."""
        theirs = Photo.objects.filter(match=self.match_id, game=self.game_id)
        return list(theirs.values_list("pk", flat=True))

    @classmethod
    def standing(cls) -> models.QuerySet["Report"]:
        return cls.objects.filter(revision=models.F("game__revision"))


class Photo(Identified):
    """A picture of a signed card, or of one game's sheet. It is never public."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="photos")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # The side whose captain sent it, if one did. Each replaces only its own.
    side = models.PositiveSmallIntegerField(null=True)
    jpeg = models.BinaryField()
