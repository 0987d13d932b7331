"""Which rows of a file are games that the club has already."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence

from scoring.engine.codec import read_award
from scoring.engine.paper import written_points
from scoring.models import Club, Hand
from tournaments.engine.match import Side
from tournaments.importing.games import GameRow
from tournaments.models import Import
from tournaments.queries.records.results import Result, read_results
from tournaments.queries.right_of_way import giving_way

Content = tuple[object, str]
# With its players' ids, and its digest.
SeatedRow = tuple[GameRow, tuple[Side, ...], str]


def row_digest(row: GameRow, keys: Mapping[str, str]) -> str:
    """`keys` gives each name as it is found, so that another spelling makes no other row."""
    sides = tuple(tuple(keys[name] for name in side) for side in row.sides)
    day, scored = content(row.day, sides, row.outcome.totals)
    text = f"{day} {scored}{row.hands or ''}"
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def content(day: object, sides: Sequence[Side], totals: Sequence[object]) -> Content:
    scored = sorted((*sorted(side), str(total)) for side, total in zip(sides, totals, strict=True))
    return day, "\n".join(word for side in scored for word in side)


class Repeats:
    """Sorts out rows. A game answers for one row: two like rows are two games.

    `former_keys` gives each name as release 0.1.0 found it, for the digests that it stored.
    """

    def __init__(
        self, club: Club, rows: Sequence[SeatedRow], former_keys: Mapping[str, str]
    ) -> None:
        self.dated = rows[0][0].day is not None
        # Games with no date can be known again only among those that were imported.
        games = club.games.all() if self.dated else club.games.exclude(origin="")
        # By id, the games for which no row answers.
        self.spare = {game.id: game for game in giving_way(read_results(games))}
        # By id, the import and the digest of each game that came from a row.
        self.origins = {
            pk: (origin, digest)
            for pk, origin, digest in games.exclude(origin_row="").values_list(
                "pk", "origin", "origin_row"
            )
        }
        # The ids of the games for which a row does.
        self.claimed: list[str] = []
        # By id, the games known only by their content, each with the digest of its row.
        self.matched: dict[str, str] = {}
        # Rows with their game, where that has other hands; and where it was given another day.
        self.other_hands: list[tuple[SeatedRow, Result]] = []
        self.misdated: list[tuple[SeatedRow, Result]] = []
        unknown = self._by_digest(rows)
        unknown = self._by_former_digest(club, unknown, former_keys)
        self.fresh = self._by_content(unknown)

    def _claim(self, game_id: str) -> Result | None:
        self.claimed.append(game_id)
        return self.spare.pop(game_id, None)

    def _by_digest(self, rows: Sequence[SeatedRow]) -> list[SeatedRow]:
        self._imported = defaultdict(list)
        for game, (_origin, digest) in self.origins.items():
            self._imported[digest].append(game)
        unknown = []
        for each in rows:
            if from_this_row := self._imported.get(each[2]):
                self._claim(from_this_row.pop())
            else:
                unknown.append(each)
        return unknown

    def _by_former_digest(
        self, club: Club, rows: list[SeatedRow], keys: Mapping[str, str]
    ) -> list[SeatedRow]:
        recent = set(club.imports.filter(reader=Import.READER).values_list("pk", flat=True))
        old = {
            digest: former
            for digest, games in self._imported.items()
            if (former := [game for game in games if self.origins[game][0] not in recent])
        }
        if not old:
            return rows
        unknown = []
        for each in rows:
            row = each[0]
            if not (games := old.get(row_digest(row._replace(day=row.former_day), keys))):
                unknown.append(each)
            elif (game := self._claim(games.pop())) and row.day not in (
                None,
                game.day,
                row.former_day,
            ):
                self.misdated.append((each, game))
        return unknown

    def _by_content(self, rows: list[SeatedRow]) -> list[SeatedRow]:
        had = defaultdict(list)
        for game in giving_way(self.spare.values()) if rows else ():
            had[content(game.day if self.dated else None, game.sides, game.totals)].append(game)
        fresh = []
        for each in rows:
            row, sides, digest = each
            if not (had and (alike := had.get(content(row.day, sides, row.outcome.totals)))):
                fresh.append(each)
                continue
            self._claim((game := alike.pop()).id)
            if row.hands and not game.in_tournament and _other_hands(each, game):
                self.other_hands.append((each, game))
            else:
                self.matched[game.id] = digest
        return fresh


def sides_in(game: Result, sides: Sequence[Side]) -> list[int]:
    """For each side of the game, the index of the row's side that it is."""
    left = list(range(len(sides)))
    order = [next((at for at in left if set(sides[at]) & set(side)), None) for side in game.sides]
    rest = [at for at in left if at not in order]
    return [rest.pop() if at is None else at for at in order]


def _other_hands(seated: SeatedRow, game: Result) -> bool:
    row, order = seated[0], sides_in(game, seated[1])
    awards = Hand.objects.filter(game=game.id).values_list("award", flat=True)
    had = [list(written_points(read_award(award))) for award in awards]
    return had != [[hand[at] for at in order] for hand in row.hands]
