"""Which columns hold a game's sides and scores, and which score is whose."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.headings import LOSERS, PERSON, THEIRS, WINNERS, side_order, tokens

OF_A_SIDE = PERSON | headings.PAIR | headings.OURS | THEIRS | {"nombre", "name", "favor"}
OF_A_SCORE = headings.POINTS | headings.RESULT
SINGLE_COLUMNS = {"date": headings.DATE, "target": headings.TARGET, "timed": headings.TIMED}


@dataclass(frozen=True)
class Column:
    at: int
    words: tuple[str, ...]
    holds_numbers: bool
    # Its heading is that of the column before it, as with merged cells.
    spanned: bool = False

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def game_roles(header: Row, below: Sequence[Row]) -> dict[int, str]:
    """By column; empty if this is no header of games."""
    columns = _columns(header, below)
    return _roles(columns) or _roles([column for column in columns if not column.spanned])


def _columns(header: Row, below: Sequence[Row]) -> list[Column]:
    columns: list[Column] = []
    for at in range(max(len(row.cells) for row in (header, *below))):
        cells = [cell for row in below if (cell := row.cell(at))]
        numbers = 2 * sum(bool(re.fullmatch(r"[0-9.,]+", cell)) for cell in cells) > len(cells)
        if header.cell(at):
            columns.append(Column(at, tuple(tokens(header.cell(at))), numbers))
        elif columns and 2 * len(cells) > len(below) and _spans(columns[-1], at, numbers):
            columns.append(replace(columns[-1], at=at, holds_numbers=numbers, spanned=True))
    return columns


def _spans(before: Column, at: int, numbers: bool) -> bool:
    if before.at != at - 1:
        return False
    return before.holds_numbers and numbers if before.says(OF_A_SCORE) else before.says(OF_A_SIDE)


def _roles(columns: Sequence[Column]) -> dict[int, str]:
    roles: dict[int, str] = {}
    names: list[Column] = []
    scores: list[Column] = []
    for column in columns:
        role = next((role for role, words in SINGLE_COLUMNS.items() if column.says(words)), "")
        role = "timed" if column.words == ("por", "tiempo") else role
        if role and role not in roles.values():
            roles[column.at] = role
        elif role or column.says(headings.NOT_A_NAME):
            continue
        elif column.says(OF_A_SCORE):
            scores.append(column)
        elif column.says(OF_A_SIDE):
            (scores if column.holds_numbers else names).append(column)
    if not (played := _two_sides(names, scores) or _each_alone(names, scores)):
        return {}
    spare = [column.at for column in names if column.at not in played and column.says(WINNERS)]
    return roles | played | dict.fromkeys(spare[:1], "winner")


def _two_sides(names: list[Column], scores: list[Column]) -> dict[int, str]:
    names = _without(names, (2, 4), WINNERS | LOSERS)
    if not _seats(_in_order(names)):
        names = _without(names, (2, 4), headings.PAIR | headings.OURS | THEIRS)
    scores = _without(_without(scores, (1, 2), headings.RESULT), (1, 2), frozenset({"total"}))
    names = _in_order(names)
    if not (seats := _seats(names)) or len(scores) not in (1, 2):
        return {}
    roles = {column.at: seat for column, seat in zip(names, seats, strict=True)}
    if len(scores) == 1:
        return roles | {scores[0].at: "result"}
    return roles | _score_roles(scores, [names[0], names[-1]])


def _each_alone(names: list[Column], scores: list[Column]) -> dict[int, str]:
    names = _in_order([column for column in names if not column.says(WINNERS | headings.PAIR)])
    if len(names) != len(scores) or len(names) not in (3, 4):
        return {}
    roles = {column.at: f"{side}1" for column, side in zip(names, "abcd", strict=False)}
    return roles | _score_roles(scores, names)


def _score_roles(scores: list[Column], sides: list[Column]) -> dict[int, str]:
    """Scores whose headings name no side stand in the same order as their sides do."""
    letters = "abcd"[: len(scores)]
    if all(side_order(score.words) == side_order(scores[0].words) for score in scores):
        letters = "".join(sorted(letters, key=lambda letter: sides["abcd".index(letter)].at))
    pairs = zip(_in_order(scores), letters, strict=True)
    return {column.at: f"score_{letter}" for column, letter in pairs}


def _without(columns: list[Column], counts: tuple[int, ...], spare: frozenset[str]) -> list[Column]:
    """Where there are too many, without those that only repeat others, such as “Winner”."""
    kept = [column for column in columns if column.says(PERSON) or not column.says(spare)]
    return kept if len(columns) not in counts and len(kept) >= min(counts) else columns


def _in_order(columns: list[Column]) -> list[Column]:
    """Side by side. A heading that comes again is that of the next side."""
    uses = Counter(column.words for column in columns)
    seen: Counter[tuple[str, ...]] = Counter()
    keys: dict[int, tuple[bool, int, list[int]]] = {}
    for before, column in zip([None, *columns], columns, strict=False):
        theirs, marks = side_order(column.words)
        is_anyones_partner = column.says(headings.PARTNER) and uses[column.words] > 1
        if before and (column.spanned or is_anyones_partner):
            keys[column.at] = keys[before.at]
        else:
            keys[column.at] = theirs, seen[column.words], marks
            seen[column.words] += 1
    return sorted(columns, key=lambda column: keys[column.at])


def _seats(names: list[Column]) -> tuple[str, ...]:
    """The roles of columns in order; none if they cannot be two sides."""
    rivals = [column.says(THEIRS) for column in names]
    if len(names) == 2:
        return ("a1", "b1") if names[0].says(PERSON) else ("side_a", "side_b")
    if len(names) == 3 and not any(column.spanned for column in names):
        if rivals == [False, False, True]:
            return "a1", "a2", "side_b"
        if rivals == [False, True, True]:
            return "side_a", "b1", "b2"
    if len(names) != 4 or rivals[:2].count(True) == 1:
        return ()
    if all(column.says(headings.SEAT) for column in names):
        return "a1", "b1", "a2", "b2"
    return "a1", "a2", "b1", "b2"


def winning_side(header: Row, roles: Sequence[str]) -> int | None:
    """Where the headings themselves say who won."""
    for at, role in enumerate(roles):
        side = {"a1": 1, "side_a": 1, "b1": 2, "side_b": 2}.get(role)
        if side and not WINNERS.isdisjoint(tokens(header.cell(at))):
            return side
    return None
