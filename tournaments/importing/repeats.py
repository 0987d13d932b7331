"""Which rows of a file are games that the club has already."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from scoring.models import Club
from tournaments.engine.match import Side
from tournaments.importing.games import GameRow
from tournaments.queries.records.results import read_results
from tournaments.queries.right_of_way import giving_way

Content = tuple[object, str]
# With its players' ids, and its digest.
SeatedRow = tuple[GameRow, tuple[Side, ...], str]


def row_digest(row: GameRow, keys: dict[str, str]) -> str:
    """`keys` gives each name as it is found, so that another spelling makes no other row."""
    sides = tuple(tuple(keys[name] for name in side) for side in row.sides)
    day, scored = _content(row.day, sides, row.outcome.totals)
    return hashlib.blake2b(f"{day} {scored}".encode(), digest_size=8).hexdigest()


def sort_out(club: Club, rows: Sequence[SeatedRow]) -> tuple[list[SeatedRow], dict[str, str]]:
    """The rows that are new; and by id, the games known only by their content, each with the
    digest of its row. A game answers for one row: two like rows are two games."""
    dated = rows[0][0].day is not None
    # Games with no date can be known again only among those that were imported.
    games = club.games.all() if dated else club.games.exclude(origin="")
    contents = {
        game.id: _content(game.day if dated else None, game.sides, game.totals)
        for game in giving_way(read_results(club, games))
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
    had = defaultdict(list)
    for game, content in contents.items():
        had[content].append(game)
    fresh, matched = [], {}
    for row, sides, digest in unknown:
        if had and (alike := had.get(_content(row.day, sides, row.outcome.totals))):
            matched[alike.pop()] = digest
        else:
            fresh.append((row, sides, digest))
    return fresh, matched


def _content(day: object, sides: tuple[Side, ...], totals: tuple[int, ...]) -> Content:
    scored = sorted((*sorted(side), str(total)) for side, total in zip(sides, totals, strict=True))
    return day, "\n".join(word for side in scored for word in side)
