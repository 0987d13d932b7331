"""Who played, wherever a score sheet has their names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.engine.rules import Rules
from scoring.names import joined_names
from scoring.sheets import marks
from scoring.sheets.layout import Layout
from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.headings import PERSON, SIDE_NAMES, side_order, stem, tokens
from tournaments.importing.pasted import split_partners

AGAINST = re.compile(r"\s(?:vs?\.?|versus|contra|against)\s", re.I)
# “Nosotros: Ana y Luis”, “Nosotros (Ana y Luis)”, “Puntos de Ana y Luis”.
LABEL_FIRST = re.compile(r"(.+?)(?: ?[:=] ?| [-–] | ?\()(.+?)\)?")
POINTS_OF = re.compile(r"^(?:puntos|pts\.?|tantos|points)(?: de| of| for)? ", re.I)
OF_THE_EVENT = headings.CLUB | headings.NOT_A_NAME | {"lugar", "place", "torneo", "tournament"}


def names_on(layout: Layout, rows: Sequence[Row], rules: Rules) -> tuple[Layout, list[str]]:
    """A text for each side, or none at all."""
    scoring = [at for at in layout.sides if any(marks.read_points(r.cell(at)) for r in layout.body)]
    if rules.partners and len(layout.sides) == 4 and set(scoring) <= set(layout.sides[::2]):
        # Each partner has a column, and the pair's points are merged under both.
        pairs = joined_names(layout.names[:2]), joined_names(layout.names[2:])
        return replace(layout, names=pairs, sides=layout.sides[::2]), list(pairs)
    words = [row for row in rows if not any(map(marks.read_points, row.cells))]
    for names in (_labelled(layout, words), _over_columns(layout, words), _in_a_title(words)):
        if len(names) == len(layout.sides) and all(names):
            return replace(layout, names=tuple(names)), names
    return layout, []


def _is_label(text: str) -> bool:
    """“Nosotros”, “Pareja A” or “Rojos” is nobody's name."""
    words = tokens(text)
    known = [w in headings.COMMON or w in ("nombres", "names") or len(w) == 1 for w in words]
    # Blanca and Rojas are people, unless the sheet's sides go by colours.
    return bool(words) and all(
        is_known or word.isdigit() or (stem(word) in SIDE_NAMES and word != "blanca")
        for word, is_known in zip(words, known, strict=True)
    ) and not text.isdigit()  # fmt: skip


def _split(cell: str) -> tuple[str, str]:
    """The label and the names in a cell. Either may be missing."""
    if (found := LABEL_FIRST.fullmatch(cell)) and _is_label(found[1]):
        return found[1], "" if _is_label(found[2]) else found[2]
    if found and _is_label(found[2]):
        return found[2], found[1]
    return (cell, "") if _is_label(cell) else ("", POINTS_OF.sub("", cell))


def _entries(rows: Sequence[Row]) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each label, and the names that follow it in its row."""
    for row in rows:
        entries: list[tuple[list[str], list[str]]] = []
        for label, names in map(_split, filter(None, row.cells)):
            if label:
                entries.append((tokens(label), []))
            if names and entries:
                entries[-1][1].append(names)
        yield from (entry for entry in entries if entry[1])


def _labelled(layout: Layout, rows: Sequence[Row]) -> list[str]:
    if not all(_is_label(name) for name in layout.names if name):
        return []
    entries = list(_entries([row for row in rows if row != layout.heading]))
    if len(entries) == 4 == 2 * len(layout.sides) and all(len(each) == 1 for _w, each in entries):
        a, b, c, d = (each[0] for _w, each in sorted(entries, key=lambda e: side_order(e[0])))
        facing = all(not headings.SEAT.isdisjoint(words) for words, _names in entries)
        return [joined_names(side) for side in (((a, c), (b, d)) if facing else ((a, b), (c, d)))]
    # “Jugador 1” before two names heads a row of the sides' columns.
    entries = [(w, each) for w, each in entries if len(each) == 1 or PERSON.isdisjoint(w)]
    own = [
        [names for words, names in entries if _marks(words) == _marks(tokens(heading))]
        for heading in layout.names
    ]
    ordered = [each[0] for each in own] if all(own) else [names for _words, names in entries]
    return list(map(joined_names, ordered))


def _marks(words: Sequence[str]) -> object:
    return side_order(words), SIDE_NAMES.intersection(map(stem, words))


def _over_columns(layout: Layout, rows: Sequence[Row]) -> list[str]:
    """In the heading or above it: both partners in a cell, or one above the other."""
    sides: list[list[str]] = [[] for _side in layout.sides]
    for row in reversed([row for row in rows if row.line <= layout.heading.line]):
        first = next(filter(None, row.cells))
        is_title = first.endswith(":") or set(tokens(first)) <= OF_THE_EVENT
        names = [_split(row.cell(at))[1] for at in layout.sides]
        if all(names) and (row == layout.heading or not is_title):
            if any(sides) and any(len(split_partners(name)) > 1 for name in names):
                # The heading has the teams' names, and this row their players.
                return names
            sides = [[name, *side] for name, side in zip(names, sides, strict=True)]
            if len(sides[0]) > 1 or any(len(split_partners(name)) > 1 for name in names):
                break
    return list(map(joined_names, sides))


def _in_a_title(rows: Sequence[Row]) -> list[str]:
    for row in rows:
        if len(sides := AGAINST.split(" ".join(filter(None, row.cells)))) > 1:
            return [sides[0].rpartition(":")[2].strip(), *sides[1:]]
    return []
