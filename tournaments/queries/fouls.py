"""A tournament's penalties, each with what it has brought."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tournaments.engine.discipline import Consequence, Discipline
from tournaments.engine.match import Side
from tournaments.engine.sanctions import Partner, Sanction
from tournaments.models import Entrant, MatchGame, Penalty


class Foul(NamedTuple):
    penalty: Penalty
    brings: Consequence

    def sanction(self, sides: Sequence[Side]) -> Sanction | None:
        """What it takes from a game between these sides."""
        if not self.penalty.points or not (at := place_of(self.penalty.entrant_id, sides)):
            return None
        place = at[1] if len(sides[at[0] - 1]) > 1 else None
        return Sanction(at[0], place, self.penalty.points, self.brings.loses_game)


def fouls_of(penalties: Iterable[Penalty], discipline: Discipline) -> list[Foul]:
    """In the order given. Nothing of this is stored, so taking one back undoes what it brought."""
    penalties, points = list(penalties), defaultdict(list)
    for each in penalties:
        points[each.entrant_id].append(each.points)
    brought = {entrant: iter(discipline.consequences(its)) for entrant, its in points.items()}
    return [Foul(each, next(brought[each.entrant_id])) for each in penalties]


def foul_after(earlier: Iterable[Penalty], penalty: Penalty, discipline: Discipline) -> Foul:
    return fouls_of([*earlier, penalty], discipline)[-1]


def place_of(entrant: str, sides: Sequence[Side]) -> Partner | None:
    places = ((n, side.index(entrant)) for n, side in enumerate(sides, 1) if entrant in side)
    return next(places, None)


def sat_for(entrant: Entrant, link: MatchGame) -> list[str]:
    """The names of its players in one game."""
    sides = link.match.sides()
    side, place = place_of(entrant.pk, sides) or (0, 0)
    names = list(link.game.seats.filter(side=side).values_list("player__name", flat=True))
    return names[place : place + 1] if len(sides[side - 1]) > 1 else names
