"""Finished games, read into memory in one query."""

import datetime
from functools import cache
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KT

from scoring.models import Game, Seat
from scoring.models.game import ORDER_OF_PLAY
from tournaments.engine.match import Side
from tournaments.engine.sanctions import Partner, Score, decide, read_sanctions
from tournaments.models import MatchGame
from tournaments.queries.right_of_way import giving_way

# The rows fetched at once, during which a reader cannot give way.
CHUNK = 200
SEATS = (1, 2, 3, 4)


class Result(NamedTuple):
    """A game as it was decided, after any sanctions."""

    id: str
    day: datetime.date
    target: int
    # Each side's players, in the order of their seats.
    sides: tuple[Side, ...]
    totals: tuple[int, ...]
    winner: int | None
    pollona: bool
    timed: bool
    in_tournament: bool
    # What its sheet says, if it has sanctions.
    sheet: Score | None = None

    def decided(self, partner: Partner | None = None) -> "Result":
        if not self.sheet:
            return self
        counted = decide(self.sheet, self.target, partner)
        return self._replace(totals=counted.totals, winner=counted.winner, pollona=counted.pollona)

    def seen_by(self, who: Side) -> "Result":
        """A sanction on a rotating partner is in that player's record alone."""
        if not (self.sheet and len(who) == 1 and (side := self.side_of(who))):
            return self
        return self.decided((side, self.sides[side - 1].index(who[0])))

    @property
    def as_written(self) -> "Result":
        if not (sheet := self.sheet):
            return self
        return self._replace(sheet=sheet._replace(sanctions=())).decided()

    def side_of(self, who: Side) -> int | None:
        """The side on which all of `who` sat."""
        for number, side in enumerate(self.sides, 1):
            if not who or (who[0] in side and who[-1] in side):
                return number
        return None

    def against(self, side: int) -> int:
        """The best total of the other sides."""
        return max(total for n, total in enumerate(self.totals, 1) if n != side)


def played_games(games: QuerySet[Game]) -> QuerySet[Game]:
    """Nobody played a forfeit."""
    return games.filter(finished=True).exclude(result=Game.Result.FORFEIT)


def read_results(games: QuerySet[Game]) -> list[Result]:
    """In the order of play. A game with a side of unnamed players is left out."""
    seats = Seat.objects.filter(game=OuterRef("pk")).order_by().values("player")
    rows = played_games(games).order_by(*ORDER_OF_PLAY).values_list(
        "pk", "day", KT("rules__target"), KT("rules__players"),
        "totals", "winner", "pollona", "timed", "host",
        Subquery(MatchGame.objects.filter(game=OuterRef("pk")).order_by().values("sanctions")),
        *(Subquery(seats.filter(number=number)) for number in SEATS),
    )  # fmt: skip
    # Equal days, sides and scores are kept once, which spares memory and the garbage collector.
    shared, results = cache(lambda value: value), []
    for row in giving_way(rows.iterator(CHUNK)):
        pk, day, target, count, totals, winner, pollona, timed, host, sanctions, *seated = row
        if len(players := tuple(map(shared, filter(None, seated)))) == int(count):
            sides = tuple([shared(players[side :: len(totals)]) for side in range(len(totals))])
            day, score = shared(day), shared(tuple(totals))
            result = Result(pk, day, int(target), sides, score, winner, pollona, timed, bool(host))
            if sanctions:
                sheet = Score(1, 1, score, winner, pollona, (), read_sanctions(sanctions))
                result = result._replace(sheet=sheet).decided()
            results.append(result)
    return results
