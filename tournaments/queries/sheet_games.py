"""Which game a paper sheet is for, given the table written on it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.models import Game
from tournaments.engine.by_hand import fingerprint
from tournaments.models import MatchGame, Round
from tournaments.queries.sides import names_of, sides_of
from tournaments.queries.snapshot import Book, Bout
from tournaments.wording import game_label


class Slot(NamedTuple):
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
    score = "–".join(map(str, totals))
    return _("%(score)s by the clock") % {"score": score} if timed else score


def slots_by_table(book: Book, round: Round) -> dict[int, list[Slot]]:
    """Each table's games in the order of play."""
    boards: dict[tuple[str, int], list[MatchGame]] = defaultdict(list)
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        boards[link.match_id, link.board].append(link)
    bouts = {bout.id: bout for bout in book.bouts_in(round)}
    sides = sides_of(book.tournament, bouts)
    tables: dict[int, list[Slot]] = defaultdict(list)
    for links in sorted(boards.values(), key=_turn):
        bout = bouts.get(links[0].match_id)
        if bout and (table := round.table_of(bout.table, links[0].board)):
            tables[table] += _board_slots(bout, names_of(sides[bout.id]), links)
    return dict(tables)


def _turn(links: list[MatchGame]) -> tuple[bool, object]:
    return any(not link.game.finished for link in links), links[0].game.played_at


def _board_slots(bout: Bout, names: list[str], links: list[MatchGame]) -> Iterator[Slot]:
    round, meeting, board = bout.round, bout.meeting, links[0].board
    games = {link.number: link.game for link in links}
    may_go_on = board <= round.boards and not all(game.finished for game in games.values())
    for number in range(1, round.best_of + 1) if may_go_on else games:
        place = f"{bout.id}.{board}.{number}.{fingerprint([meeting.sides])}"
        label = game_label(round, bout.table, meeting.key, board, number)
        if game := games.get(number):
            yield Slot(place, game.revision, label, names, game.finished, score_of(game))
        else:
            yield Slot(place, 0, label, names, False, "")


def due(slots: Sequence[Slot]) -> Slot:
    """With nothing left to play at a table, a sheet is for its last game."""
    return next((slot for slot in slots if not slot.finished), slots[-1])


def layout_of(tables: dict[int, list[Slot]]) -> str:
    """Changes when any table's number comes to mean another game."""
    places = sorted((table, due(slots).place) for table, slots in tables.items())
    return hashlib.blake2b(repr(places).encode(), digest_size=8).hexdigest()
