"""The sheets that have been copied, and whether one has been copied before."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from django.db.models import Max, Q, QuerySet

from scoring.models import Change, Club, Game, Seat
from scoring.queries.listing import games_of_club
from scoring.queries.sheet import rules_of

COPIED, SIGNED = "sheet-copied", "sheet-signed"
SHOWN = 60
# A sheet copied twice may well have been given two days.
NEARBY = datetime.timedelta(days=31)
MOST_COMPARED = 100
# Fewer hands than this are the same by chance.
TELLING_HANDS = 4


def pile_of(club: Club, host: str = "") -> list[Game]:
    """The club's own games or one event's, the latest copied first."""
    latest = _copies(club, host).values("game").annotate(last=Max("pk")).order_by("-last")[:SHOWN]
    ids = [row["game"] for row in latest]
    games = club.games.prefetch_related("seats__player").in_bulk(ids)
    return [games[pk] for pk in ids if pk in games]


def copied_today(club: Club, host: str = "") -> int:
    """To count against the papers."""
    midnight = datetime.datetime.combine(club.day_of(), datetime.time(), club.zone)
    return _copies(club, host).filter(at__gte=midnight).values("game").distinct().count()


def _copies(club: Club, host: str) -> QuerySet[Change]:
    copies = club.changes.filter(action__in=[COPIED, SIGNED], host=host, game__started=True)
    return copies.order_by()


def kept_as_signed(games: Sequence[Game]) -> dict[str, Change]:
    """For each game that stands as it was signed, the line with its note and its `hands`."""
    bare = {game.pk: game for game in games if game.result == Game.Result.TOTALS}
    lines = Change.objects.filter(game__in=bare, action=SIGNED).order_by("pk") if bare else ()
    return {
        str(line.game_id): line
        for line in lines
        if line.after and line.after["totals"] == bare[str(line.game_id)].totals
    }


def twin_of(game: Game) -> Game | None:
    """Another game with its players and totals, or with all but one of its hands."""
    assert game.club
    players, hands = {seat.player_id for seat in game.seats.all()}, _points_of(game)
    same_totals = Q(*(Q(totals=list(each)) for each in permutations(game.totals)), _connector=Q.OR)
    that_day = Q(day=game.day, pk__in=Seat.objects.filter(player__in=players).values("game"))
    near = games_of_club(game.club).filter(day__range=(game.day - NEARBY, game.day + NEARBY))
    others = near.filter(same_totals | that_day, finished=True).exclude(pk=game.pk)
    # Hands of 1, or of a few tens, are alike from game to game, and so are the totals of a run.
    rules = rules_of(game)
    is_often_alike = rules.pays != "pips" or rules.in_a_row
    for other in others.prefetch_related("hands")[:MOST_COMPARED]:
        same_players = players == {seat.player_id for seat in other.seats.all()}
        if is_often_alike:
            if same_players and other.day == game.day and _course(other) == _course(game):
                return other
            continue
        shared = (hands & _points_of(other)).total()
        if same_players and sorted(other.totals) == sorted(game.totals):
            return other
        if shared >= max(TELLING_HANDS, hands.total() - 1):
            return other
    return None


def _course(game: Game) -> object:
    return sorted(game.totals), [max(hand.award["points"]) for hand in game.hands.all()]


def _points_of(game: Game) -> Counter[int]:
    return Counter(max(hand.award["points"]) for hand in game.hands.all())
