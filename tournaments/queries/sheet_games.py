"""Which game a paper sheet is for, given the table written on it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.models import Game
from tournaments.engine.by_hand import fingerprint
from tournaments.models import MatchGame, Round
from tournaments.queries.sides import names_of, sides_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot


class SheetGame(NamedTuple):
    """One game at a table: played, due, or still to come in a longer match."""

    # Match, board, game number and who plays. A swap keeps a game's id, and a later game has none.
    place: str
    revision: int
    label: str
    names: list[str]
    finished: bool
    score: str


def score_of(game: Game) -> str:
    return written(game.totals, game.absent, game.timed) if game.started else ""


def written(totals: Sequence[int], absent: Sequence[int], timed: bool) -> str:
    if absent:
        return " – ".join(_("absent") if side in absent else "✓" for side in (1, 2))
    score = score_text(totals)
    return _("%(score)s by the clock") % {"score": score} if timed else score


def games_by_table(snapshot: Snapshot, round: Round) -> dict[int, list[SheetGame]]:
    """Each table's games in the order of play."""
    boards: dict[tuple[str, int], list[MatchGame]] = defaultdict(list)
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        boards[link.match_id, link.board].append(link)
    matches = {match.id: match for match in snapshot.matches_in(round)}
    sides = sides_of(snapshot.tournament, matches)
    tables: dict[int, list[SheetGame]] = defaultdict(list)
    for links in sorted(boards.values(), key=_turn):
        match = matches.get(links[0].match_id)
        if match and (table := round.table_of(match.table, links[0].board)):
            tables[table] += _games_of_board(match, names_of(sides[match.id]), links)
    return dict(tables)


def _turn(links: list[MatchGame]) -> tuple[bool, object, int]:
    return any(not link.game.finished for link in links), links[0].game.played_at, links[0].board


def _games_of_board(
    match: MatchSnapshot, names: list[str], links: list[MatchGame]
) -> Iterator[SheetGame]:
    round, meeting, board = match.round, match.meeting, links[0].board
    games = {link.number: link.game for link in links}
    may_go_on = board <= round.usual_boards and not all(game.finished for game in games.values())
    for number in range(1, round.best_of + 1) if may_go_on else games:
        place = f"{match.id}.{board}.{number}.{fingerprint([meeting.sides])}"
        label = match.label_of(board, number)
        game = games.get(number) or Game()
        yield SheetGame(place, game.revision, label, names, game.finished, score_of(game))


def due(games: Sequence[SheetGame]) -> SheetGame:
    """With nothing left to play at a table, a sheet is for its last game."""
    return next((game for game in games if not game.finished), games[-1])


def layout_of(tables: dict[int, list[SheetGame]]) -> str:
    """Changes when any table's number comes to mean another game."""
    places = sorted((table, due(games).place) for table, games in tables.items())
    return hashlib.blake2b(repr(places).encode(), digest_size=8).hexdigest()
