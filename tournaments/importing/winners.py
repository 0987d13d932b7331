"""Which side a file says has won, by its headings or in a column of its own."""

import re
from collections.abc import Sequence

from scoring.names import loose
from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.headings import LOSERS, WINNERS, side_order, stem, tokens

WON = WINNERS | headings.VICTORY | {"si", "yes", "true", "verdadero", "g", "w", "ganamos"}
LOST = LOSERS | {"no", "false", "falso", "p", "l", "0", "derrota", "perdido", "loss", "perdimos"}
LEVEL = {"empate", "empatados", "tablas", "draw", "tie", "tied"}
ORDINALS = {"primer": 1, "first": 1, "segund": 2, "second": 2}
SIDE_OF_ROLE = re.compile(r"(?:side_|score_)?([a-d])[12]?")
DRAW = 0


def is_verdict(cell: str) -> bool:
    says_so = not WINNERS.isdisjoint(tokens(cell)[:1])
    return says_so or loose(cell) in {*WON, *LOST, *LEVEL, *"1234abcdx"}


class Verdicts:
    """Reads the marks under one header: “B”, “Pareja 2”, “rojo”, “visitante”, “sí”."""

    def __init__(self, header: Row, roles: Sequence[str]) -> None:
        self._header, self._roles = header, roles
        words: dict[int, set[str]] = {}
        # The side that the headings themselves call the winners.
        self.headed: int | None = None
        for at, role in enumerate(roles):
            if found := SIDE_OF_ROLE.fullmatch(role):
                side, heading = "abcd".index(found[1]) + 1, tokens(header.cell(at))
                words.setdefault(side, set()).update(map(stem, heading))
                if not role.startswith("score") and not WINNERS.isdisjoint(heading):
                    self.headed = self.headed or side
        # By each word that heads one side only.
        self._sides = {
            word: side
            for side, own in words.items()
            for word in own - set(map(stem, headings.PAIR))
            if sum(word in each for each in words.values()) == 1 and len(word) > 1
        }

    def side(self, row: Row, role: str) -> int | None:
        """The side that the row's cell of this role marks, or DRAW; None if it marks none."""
        at = self._roles.index(role)
        cell = loose(row.cell(at))
        if cell in LEVEL:
            return DRAW
        # Under “Ganó A”, the cells say whether it did.
        about = self._labelled(tokens(self._header.cell(at)))
        if cell in WON or (about and cell in ("1", "x")):
            return about or 1
        if cell in LOST:
            return 2 if about in (None, 1) else 1
        # A team's name may stand in a column that is not read, under its side's heading.
        twins = [n for n, each in enumerate(row.cells) if n != at and loose(each) == cell]
        named = (self._labelled(tokens(self._header.cell(n))) for n in twins)
        return self._labelled(tokens(cell)) or next(filter(None, named), None)

    def _labelled(self, words: Sequence[str]) -> int | None:
        words = [word for word in words if word not in WINNERS | LOSERS]
        stems = list(map(stem, words))
        if sides := {self._sides[each] for each in stems if each in self._sides}:
            return sides.pop() if len(sides) == 1 else None
        if not all(len(w) == 1 or w in headings.COMMON or stem(w) in ORDINALS for w in words):
            return None
        theirs, marks = side_order(words)
        if theirs or not headings.OURS.isdisjoint(words):
            return 1 + theirs
        return next(iter(marks or [ORDINALS[each] for each in stems if each in ORDINALS]), None)
