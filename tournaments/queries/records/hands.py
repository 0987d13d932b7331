"""The records that need games scored hand by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from django.db.models.fields.json import KT

from scoring.engine.runs import Paid, totals_after
from scoring.models import Hand
from tournaments.engine.match import Side
from tournaments.queries.records.results import CHUNK, Result
from tournaments.queries.records.snapshot import ClubSnapshot
from tournaments.queries.right_of_way import giving_way

# Few games are asked for by id; for more, all the club's hands are gone through.
FEW_GAMES = 900
FIGURES_KEPT = 200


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
    """Of the hands and games won by `who`; with nobody named, by anyone.

    A record belongs to the first game that reached it.
    """
    return snapshot.total(_add_games, snapshot.club.pk, who, kept=FIGURES_KEPT)


def _add_games(
    games: Sequence[Result], earlier: HandFigures | None, club: str, who: Side
) -> HandFigures:
    results = {game.id: game.as_written for game in giving_way(games) if game.side_of(who)}
    if len(results) <= FEW_GAMES:
        hands = Hand.objects.filter(game__in=list(results))
    else:
        hands = Hand.objects.filter(game__club=club, game__finished=True)
        for player in who:
            hands = hands.filter(game__seats__player=player)
    in_order = hands.order_by("game__day", "game__played_at", "game", "number")
    rows = in_order.values_list("game", KT("entry__ending"), "award").iterator(CHUNK)
    figures = replace(earlier or HandFigures())
    for game, lines in groupby(giving_way(rows), key=itemgetter(0)):
        if result := results.get(game):
            ours = result.side_of(who) if who else None
            _add_game(figures, result, ours, [line[1:] for line in lines])
    return figures


def _add_game(
    figures: HandFigures, result: Result, ours: int | None, hands: Sequence[tuple[str | None, dict]]
) -> None:
    figures.games += 1
    figures.games_with_endings += any(ending for ending, _award in hands)
    totals, deficit = (0,) * len(result.totals), 0
    for ending, award in hands:
        totals = totals_after(totals, Paid(award["points"], "breaks_run" in award))
        if result.winner:
            deficit = max(deficit, max(totals) - totals[result.winner - 1])
        if (side := award["winner"]) and ours in (None, side):
            figures.dominoes += ending == "domino"
            figures.tranques += ending == "tranque"
            # Where every hand pays 1, none is the biggest.
            if award["points"][side - 1] > (figures.biggest.points if figures.biggest else 1):
                figures.biggest = Feat(award["points"][side - 1], result, side)
    record = figures.comeback.points if figures.comeback else 0
    if result.winner and ours in (None, result.winner) and deficit > record:
        figures.comeback = Feat(deficit, result, result.winner)
