"""What snapshots are made of: each kind of row in one query, for any number of tournaments."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.functional import cached_property

from tournaments.models import (
    Appearance,
    Entrant,
    Match,
    Member,
    Penalty,
    Round,
    Settlement,
    Stage,
    Tournament,
)

# By the tournament's id.
Shelves = dict[str, list[Any]]


class Rows:
    """The cached properties are Django's: with Python 3.11's, readers would take turns."""

    def __init__(self, tournaments: Sequence[Tournament]) -> None:
        self._tournaments = {tournament.pk: tournament for tournament in tournaments}

    def _owned(self, rows: QuerySet[Any]) -> Shelves:
        found = defaultdict(list)
        for row in rows.filter(tournament__in=self._tournaments):
            row.tournament = self._tournaments[row.tournament_id]
            found[row.tournament_id].append(row)
        return found

    def _of_stages(self, rows: QuerySet[Any]) -> Shelves:
        found = defaultdict(list)
        rows = rows.filter(stage__tournament__in=self._tournaments)
        for row in rows.annotate(owner=F("stage__tournament")):
            found[row.owner].append(row)
        return found

    def _values(self, rows: QuerySet[Any], owner: str, *fields: Any) -> Shelves:
        found = defaultdict(list)
        for row in rows.filter(**{f"{owner}__in": self._tournaments}).values_list(owner, *fields):
            found[row[0]].append(row[1:])
        return found

    @cached_property
    def entrants(self) -> Shelves:
        return self._owned(Entrant.objects.all())

    @cached_property
    def stages(self) -> Shelves:
        return self._owned(Stage.objects.all())

    @cached_property
    def rounds(self) -> Shelves:
        return self._owned(Round.objects.all())

    @cached_property
    def members(self) -> Shelves:
        return self._values(Member.objects.all(), "tournament", "entrant", "player", "player__name")

    @cached_property
    def appearances(self) -> Shelves:
        fields = "round_id", "entrant_id", "match_id", "side", "pause"
        return self._values(Appearance.objects.all(), "round__tournament", *fields)

    @cached_property
    def matches(self) -> Shelves:
        fields = "id", "round_id", "table", "conceded", "key", Cast("scores", TextField())
        return self._values(Match.objects.order_by("round_id", "position"), "tournament", *fields)

    @cached_property
    def penalties(self) -> Shelves:
        return self._of_stages(Penalty.objects.select_related("player", "game"))

    @cached_property
    def settlements(self) -> Shelves:
        return self._of_stages(Settlement.objects.all())
