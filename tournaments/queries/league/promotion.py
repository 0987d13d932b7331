"""Who goes up and who comes down."""

from typing import NamedTuple

from tournaments.models import Entrant
from tournaments.queries.league.snapshot import LeagueSnapshot


class Move(NamedTuple):
    team: Entrant
    place: int
    # Next season's, from 0. None for a team that has left.
    division: int | None
    # It shares its place with a team on the other side of a line.
    is_level: bool


def lines_in(season: LeagueSnapshot, division: int) -> tuple[int, int]:
    """How many go up from a division, counted from 0, and how many come down."""
    count, last = season.league.promoted if season.league else 0, len(season.divisions) - 1
    return count * (division > 0), count * (division < last)


def moves(season: LeagueSnapshot) -> list[list[Move]]:
    """Division by division, as the tables stand. A team that has left is one of those that come
    down, so that its division keeps its size."""
    found = []
    for at, snapshot in enumerate(season.divisions):
        rows = snapshot.table(snapshot.stages[0])
        rows = sorted(rows, key=lambda row: (snapshot.entrants[row.entrant].gone, row.place))
        up, down = lines_in(season, at) if season.has_calendar else (0, 0)
        steps = [-1 if n < up else int(n >= len(rows) - down) for n in range(len(rows))]
        its = []
        for row, step in zip(rows, steps, strict=True):
            team = snapshot.entrants[row.entrant]
            level = {s for other, s in zip(rows, steps, strict=True) if other.place == row.place}
            its.append(Move(team, row.place, None if team.gone else at + step, len(level) > 1))
        found.append(its)
    return found
