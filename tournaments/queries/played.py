"""Who sat in a tournament's games, and their hands: read for many players' pages at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import islice
from threading import Lock
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef, Q, Sum

from scoring.engine.runs import Paid
from scoring.models import Hand
from tournaments.models import MatchGame, Report, Tournament
from tournaments.queries.cache import Cache
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.sides import Side, sides_of

# Matches read beside those asked for. A hall soon wants them all, but one reader of a long league
# should not pay for that.
READ_AHEAD = 400

# The id of a match's latest game, and the sum of its games' revisions.
Version = tuple[int, int]


class GameSnapshot(NamedTuple):
    id: str
    board: int
    number: int
    finished: bool
    totals: list[int]
    winner: int | None
    absent: list[int]
    pollona: bool
    corrected: bool
    # Its table's result waits to be entered.
    reported: bool
    hands: list[Paid]


class PlayedMatch(NamedTuple):
    version: Version | None
    sides: Sequence[Side]
    # Those that have begun: board by board, the latest first.
    games: list[GameSnapshot]


_versions: Cache[dict[str, Version]] = Cache(kept=16)


def match_versions(tournament: Tournament) -> dict[str, Version]:
    """By the match's id. Any change to one of its games, even a hand, changes a match's."""

    def read(_old: object) -> dict[str, Version]:
        links = MatchGame.objects.filter(match__tournament=tournament).values("match")
        rows = links.annotate(latest=Max("pk"), revisions=Sum("game__revision")).order_by()
        return {row["match"]: (row["latest"], row["revisions"]) for row in rows}

    return _versions.get(tournament.pk, tournament.club.stamp, read)


class PlayedMatches:
    """Good for as long as the tournament's layout stands. Only what has changed is read again."""

    def __init__(self) -> None:
        self._kept: dict[str, PlayedMatch] = {}
        self._lock = Lock()

    def of(self, tournament: Tournament, matches: Collection[str]) -> dict[str, PlayedMatch]:
        versions, kept = match_versions(tournament), self._kept

        def is_due(match: str) -> bool:
            return match not in kept or kept[match].version != versions.get(match)

        with self._lock:
            if due := set(filter(is_due, matches)):
                due.update(islice(filter(is_due, versions), READ_AHEAD))
                sides, games = sides_of(tournament, due), _games_in(due)
                for match in due:
                    kept[match] = PlayedMatch(versions.get(match), sides[match], games[match])
            return {match: kept[match] for match in matches}


def _games_in(matches: Collection[str]) -> dict[str, list[GameSnapshot]]:
    links = MatchGame.objects.filter(match__in=matches)
    hands = defaultdict(list)
    rows = Hand.objects.filter(game__in=links.values("game")).order_by("number")
    paid = rows.values_list("game", "award__points", "award__breaks_run")
    for game, points, breaks_run in giving_way(paid):
        hands[game].append(Paid(tuple(points), bool(breaks_run)))
    of_game = ("finished", "totals", "winner", "absent", "pollona", "corrected")
    games = defaultdict(list)
    # A first hand that ends its game is only in the report.
    reported = Exists(Report.standing().filter(game=OuterRef("game")))
    begun = links.annotate(reported=reported).filter(Q(game__started=True) | Q(reported=True))
    for match, *game in begun.order_by("board", "-number").values_list(
        "match", "game", "board", "number", *(f"game__{field}" for field in of_game), "reported"
    ):
        games[match].append(GameSnapshot._make([*game, hands[game[0]]]))
    return games
