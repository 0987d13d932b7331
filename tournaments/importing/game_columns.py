"""Which columns hold a game's sides and scores, and which score is whose."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.column import Column, columns_of, when_roles
from tournaments.importing.headings import (
    DATE,
    LICENCE,
    LOSERS,
    OF_A_SCORE,
    OF_A_SIDE,
    PERSON,
    SIDE_NAMES,
    THEIRS,
    WINNERS,
    side_order,
)
from tournaments.importing.winners import is_verdict

SINGLE_COLUMNS = {"target": headings.TARGET, "timed": headings.TIMED}


def game_roles(header: Row, below: Sequence[Row]) -> dict[int, str]:
    """By column; empty if this is no header of games."""
    # Notes and dates on rows of their own say nothing of the columns.
    below = [row for row in below if sum(map(bool, row.cells)) > 2] or below
    every = columns_of(header, below)
    when = when_roles(every)
    columns: list[Column] = []
    for column in (column for column in every if column.at not in when):
        if header.cell(column.at):
            columns.append(column)
        elif columns and 2 * len(column.cells) > len(below) and _spans(columns[-1], column):
            columns.append(replace(column, words=columns[-1].words, spanned=True))
    headed = [column for column in columns if not column.spanned]
    roles = _roles(columns) or _roles(headed) or _roles(headed, whole=False)
    return roles and roles | when


def _spans(before: Column, column: Column) -> bool:
    if before.at != column.at - 1:
        return False
    if before.says(OF_A_SCORE):
        return before.holds_numbers and column.holds_numbers
    return before.says(OF_A_SIDE) or bool(before.labels & SIDE_NAMES)


def _roles(columns: Sequence[Column], whole: bool = True) -> dict[int, str]:
    """Unless the header must be `whole`, it may lack a partner."""
    roles: dict[int, str] = {}
    rest: list[Column] = []
    licences = [column for column in columns if column.says(LICENCE)]
    for column in columns:
        role = next((role for role, words in SINGLE_COLUMNS.items() if column.says(words)), "")
        role = "timed" if column.words == ("por", "tiempo") else role or _verdict(column)
        if role and role not in roles.values():
            roles[column.at] = role
        elif not (role or column in licences or column.says(headings.NOT_A_NAME | DATE)):
            rest.append(column)
    if played := _played(rest, whole):
        roles |= {column.at: "licence" for column in licences}
    elif not (played := _played(sorted(rest + licences, key=lambda column: column.at), whole)):
        return {}
    spare = [c for c in rest if c.at not in played and not c.holds_numbers]
    for role, words in (("winner", WINNERS | headings.VICTORY), ("loser", LOSERS)):
        if role not in roles.values():
            roles |= dict.fromkeys([column.at for column in spare if column.says(words)][:1], role)
    return roles | _by_outcome(played, rest, named=bool({"winner", "loser"} & {*roles.values()}))


def _verdict(column: Column) -> str:
    """A column that says who won by a mark, such as “2”, “B” or “sí”, holds no name or score."""
    if column.says(headings.POINTS | PERSON) or column.spanned or not column.mostly(is_verdict):
        return ""
    if column.says(WINNERS | headings.VICTORY | headings.RESULT):
        return "winner"
    return "loser" if column.says(LOSERS) else ""


def _played(columns: Sequence[Column], whole: bool) -> dict[int, str]:
    stated = [column for column in columns if column.says(OF_A_SCORE)]
    sided = [c for c in columns if c not in stated and c.says(OF_A_SIDE | LICENCE)]
    names = [column for column in sided if not column.holds_numbers]
    scores = [c for c in columns if c in stated or (c in sided and c.holds_numbers)]
    if not whole:
        return _by_label(columns, surely=True, whole=False) or _short_of_a_partner(names, scores)
    # Licences in place of names are numbers too.
    people = [c for c in sided if c in names or c.says(PERSON | LICENCE) or side_order(c.words)[1]]
    seated = len(people) == 4 and people != names and not any(c.spanned for c in people)
    return (
        _by_label(columns, surely=True)
        or (seated and _two_sides(people, [column for column in scores if column not in people]))
        or _two_sides(names, scores)
        or _each_alone(names, scores)
        or _by_label(columns, surely=False)
        or (_two_sides(sided, stated) if all(c.says(PERSON | THEIRS) for c in sided) else {})
    )


def _by_label(columns: Sequence[Column], *, surely: bool, whole: bool = True) -> dict[int, str]:
    """Sides that go by any two words, as in “Rojo 1” and “Puntos azul”. It is sure where the
    scores bear those words too, or they are colours."""
    columns = [column for column in columns if not column.says(WINNERS | LOSERS)]
    stated = [column for column in columns if column.says(OF_A_SCORE)]
    scores = stated or [column for column in columns if column.holds_numbers]
    names = [column for column in columns if column not in scores]
    sides: dict[str, list[Column]] = {}
    for column in names:
        for label in sorted(column.labels):
            sides.setdefault(label, []).append(column)
    # A letter may number the partners as well as the sides.
    sides = {k: side for k, side in sides.items() if len(side) <= 2 and len(k) > surely}
    own = {label: [score for score in scores if label in score.labels] for label in sides}
    labels = [label for label in sides if len(own[label]) == 1]
    if by_name := len(labels) == 2 and own[labels[0]] != own[labels[1]]:
        scores = [own[label][0] for label in labels]
    else:
        labels = [label for label, side in sides.items() if len(side) == 2 or label in SIDE_NAMES]
        scores = stated
        scores = _without(scores, (1, 2), headings.RESULT)
    if (
        len(labels) != 2
        or len(scores) not in (1, 2)
        or (surely and not (by_name or SIDE_NAMES.issuperset(labels)))
    ):
        return {}
    first, second = (sorted(sides[label], key=lambda c: side_order(c.words)) for label in labels)
    if (whole and len(first) != len(second)) or any(column in second for column in first):
        return {}
    seats = (*("a1", "a2")[: len(first)], *("b1", "b2")[: len(second)])
    seats = _seats(first + second) if len(seats) == 2 else seats
    roles = dict(zip([column.at for column in first + second], seats, strict=True))
    if by_name:
        return roles | {scores[0].at: "score_a", scores[1].at: "score_b"}
    return roles | _score_roles(scores, [first[0], second[-1]])


def _short_of_a_partner(names: list[Column], scores: list[Column]) -> dict[int, str]:
    """Three players and two scores: read so, the fault can name the column that is missing."""
    names = _in_order(names)
    if len(names) != 3 or len(scores) not in (1, 2):
        return {}
    orders = [side_order(column.words) for column in names]
    sides = [(theirs, marks[:-1]) for theirs, marks in orders]
    alone_first = sides[0] != sides[1] or [marks for _theirs, marks in orders][1:] == [[3], [4]]
    seats = ("a1", "b1", "b2") if alone_first else ("a1", "a2", "b1")
    roles = {column.at: seat for column, seat in zip(names, seats, strict=True)}
    return roles | _score_roles(scores, [names[0], names[-1]])


def _by_outcome(played: dict[int, str], columns: Sequence[Column], named: bool) -> dict[int, str]:
    """Scores headed as the winners' or the losers' are no side's. `named` says that a column
    tells who won."""
    by_role = {played[column.at]: column for column in columns if column.at in played}
    headed = any(c.says(WINNERS) for role, c in by_role.items() if not role.startswith("score"))
    if (single := by_role.get("result")) and single.holds_numbers:
        if single.says(WINNERS | LOSERS) or headed or named:
            return played | {single.at: "score_winner" if single.says(WINNERS) else "score_loser"}
    elif "score_a" in by_role and named and not headed:
        first, second = by_role["score_a"], by_role["score_b"]
        if first.says(WINNERS) and second.says(LOSERS):
            return played | {first.at: "score_winner", second.at: "score_loser"}
    return played


def _two_sides(names: list[Column], scores: list[Column]) -> dict[int, str]:
    names = _without(names, (2, 4), WINNERS | LOSERS)
    if not _seats(_in_order(names)):
        names = _without(names, (2, 4), headings.PAIR | headings.OURS | THEIRS)
    scores = _without(_without(scores, (1, 2), headings.RESULT), (1, 2), frozenset({"total"}))
    names = _in_order(names)
    if not (seats := _seats(names)) or len(scores) not in (1, 2):
        return {}
    roles = {column.at: seat for column, seat in zip(names, seats, strict=True)}
    return roles | _score_roles(scores, [names[0], names[-1]])


def _each_alone(names: list[Column], scores: list[Column]) -> dict[int, str]:
    names = _in_order([column for column in names if not column.says(WINNERS | headings.PAIR)])
    if len(names) != len(scores) or len(names) not in (3, 4):
        return {}
    roles = {column.at: f"{side}1" for column, side in zip(names, "abcd", strict=False)}
    return roles | _score_roles(scores, names)


def _score_roles(scores: list[Column], sides: list[Column]) -> dict[int, str]:
    """Scores whose headings name no side stand in the same order as their sides do."""
    if len(scores) == 1:
        return {scores[0].at: "result"}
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
