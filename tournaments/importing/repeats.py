"""Which rows of a file are games that the club has already."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from scoring.models import Club
from tournaments.engine.match import Side
from tournaments.importing.games import GameRow
from tournaments.records.results import read_results

Content = tuple[object, str]


def row_digest(row: GameRow, keys: dict[str, str]) -> str:
    """`keys` gives each name as it is found, so that another spelling makes no other row."""
    sides = tuple(tuple(keys[name] for name in side) for side in row.sides)
    day, scored = _content(row.day, sides, row.outcome.totals)
    return hashlib.blake2b(f"{day} {scored}".encode(), digest_size=8).hexdigest()


def fresh_games(
    club: Club, rows: Sequence[tuple[GameRow, tuple[Side, ...], str]]
) -> list[tuple[GameRow, tuple[Side, ...], str]]:
    """Each row comes with its players and its digest. A game of the club's answers for one row:
    two like rows are two games."""
    dated = bool(rows) and rows[0][0].day is not None
    # Games with no date can be known again only among those that were imported.
    games = club.games.all() if dated else club.games.exclude(origin="")
    contents = {
        game.id: _content(game.day if dated else None, game.sides, game.totals)
        for game in read_results(club, games)
    }
    imported = defaultdict(list)
    for game, digest in games.exclude(origin_row="").values_list("pk", "origin_row"):
        imported[digest].append(game)
    unknown = []
    for each in rows:
        if from_this_row := imported.get(each[2]):
            contents.pop(from_this_row.pop(), None)
        else:
            unknown.append(each)
    had, fresh = Counter(contents.values()), []
    for row, sides, digest in unknown:
        if had and had[content := _content(row.day, sides, row.outcome.totals)]:
            had[content] -= 1
        else:
            fresh.append((row, sides, digest))
    return fresh


def _content(day: object, sides: tuple[Side, ...], totals: tuple[int, ...]) -> Content:
    scored = sorted((*sorted(side), str(total)) for side, total in zip(sides, totals, strict=True))
    return day, "\n".join(word for side in scored for word in side)
