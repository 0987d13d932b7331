"""The records that need games scored hand by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.db.models.fields.json import KT

from scoring.models import Hand
from tournaments.engine.match import Side
from tournaments.queries.records.results import CHUNK, ClubSnapshot, Result


@dataclass(frozen=True)
class Feat:
    points: int
    game: Result
    side: int


@dataclass
class HandFigures:
    # The games that were scored hand by hand; and of those, the ones that say how hands ended.
    games: int = 0
    games_with_endings: int = 0
    dominoes: int = 0
    tranques: int = 0
    biggest: Feat | None = None
    comeback: Feat | None = None


def hand_figures(snapshot: ClubSnapshot, who: Side = ()) -> HandFigures:
    """Of the hands and games won by `who`; with nobody named, by anyone."""
    results = {result.id: result for result in snapshot.results}
    hands = Hand.objects.filter(game__club=snapshot.club, game__finished=True)
    for player in who:
        hands = hands.filter(game__seats__player=player)
    rows = hands.order_by("game", "number").values_list("game", KT("entry__ending"), "award")
    figures = HandFigures()
    for game, lines in groupby(rows.iterator(CHUNK), key=itemgetter(0)):
        if (result := results.get(game)) and (side := result.side_of(who)):
            _add_game(figures, result, side if who else None, [line[1:] for line in lines])
    return figures


def _add_game(
    figures: HandFigures, result: Result, ours: int | None, hands: Sequence[tuple[str | None, dict]]
) -> None:
    figures.games += 1
    figures.games_with_endings += any(ending for ending, _award in hands)
    totals, deficit = [0] * len(result.totals), 0
    for ending, award in hands:
        totals = [sum(pair) for pair in zip(totals, award["points"], strict=True)]
        if result.winner:
            deficit = max(deficit, max(totals) - totals[result.winner - 1])
        if (side := award["winner"]) and ours in (None, side):
            figures.dominoes += ending == "domino"
            figures.tranques += ending == "tranque"
            if not figures.biggest or award["points"][side - 1] > figures.biggest.points:
                figures.biggest = Feat(award["points"][side - 1], result, side)
    record = figures.comeback.points if figures.comeback else 0
    if result.winner and ours in (None, result.winner) and deficit > record:
        figures.comeback = Feat(deficit, result, result.winner)
