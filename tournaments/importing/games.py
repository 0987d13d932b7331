"""One row's cells as a game."""

import datetime
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.engine.game import Outcome, judge_totals
from scoring.engine.notes import shown
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.names import clean_name, fold
from scoring.wording import refusing
from tournaments.importing.pasted import split_partners

NUMBER = re.compile(r"['+]?([0-9]{1,5})(?:[.,]0{1,2})?(?: ?(?:pts?|ptos|puntos|points)\.?)?", re.I)
SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]+))?e\+0?([0-4])", re.I)
BOTH_SCORES = re.compile(r"\s*(?:[-–—−:/x]|\ba\b|\bto\b|\bvs\b\.?)\s*", re.I)
HYPHENED = re.compile(r"([^-–\d]+)[-–]([^-–\d]+)")
NOTHING = {"", "-", "–", "—", "n/a", "na", "null", "none", "#n/a", "#n/d"}
YES = {"si", "yes", "x", "1", "true", "verdadero", "s", "y"}
NO = NOTHING | {"no", "0", "false", "falso", "n"}
# By role.
Cells = dict[str, str]
Sides = tuple[tuple[str, ...], ...]


class GameRow(NamedTuple):
    where: str
    day: datetime.date | None
    sides: Sides
    target: int
    timed: bool
    outcome: Outcome

    def __str__(self) -> str:
        scored = zip(self.sides, self.outcome.totals, strict=True)
        return " – ".join(f"{' / '.join(side)} {total}" for side, total in scored)


def rules_of_table(rules: Rules, target: int, sides: int, side_size: int) -> Rules:
    return replace(rules, target=target, players=sides * side_size, partners=side_size == 2)


class GameReader:
    """`teams` gives the players of the club's named teams, by folded name."""

    def __init__(self, rules: Rules, teams: Mapping[str, tuple[str, ...]]) -> None:
        self._rules, self._teams = rules, teams
        self._name = cache(clean_name)
        self._judged = cache(self._judge)

    def read(
        self, where: str, day: datetime.date | None, cells: Cells, winners: int | None
    ) -> GameRow:
        """`winners` is the side that the headings call so."""
        more = [side for side in "cd" if _filled(cells, f"{side}1", f"score_{side}")]
        sides = self._sides(cells, "ab" + "".join(more))
        if "result" in cells:
            totals = _both_scores(cells["result"], winners)
        else:
            totals = tuple(_number(cells[f"score_{side}"]) for side in ("a", "b", *more))
        target = _number(cells["target"]) if cells.get("target") else self._rules.target
        timed = fold(cells["timed"]) if "timed" in cells else ""
        if timed not in YES | NO:
            raise BadInput(_("“%(text)s” is neither yes nor no.") % {"text": shown(timed)})
        outcome = self._judged(target, totals, timed in YES)
        winners = winners or self._side_named(cells.get("winner", ""), sides)
        if winners and outcome.winner not in (None, winners):
            message = _("The file gives the game to %(names)s, but the score does not.")
            raise BadInput(message % {"names": " / ".join(sides[winners - 1])})
        stopped = timed in YES and (max(outcome.totals) < target or not outcome.winner)
        return GameRow(where, day, sides, target, stopped, outcome)

    def _sides(self, cells: Cells, letters: str) -> Sides:
        sides = tuple(self._side(cells, letter) for letter in letters)
        together = [cells.get(f"side_{letter}", "") for letter in letters]
        # One hyphen may be part of a name; one in each side parts the partners.
        if all(together) and all(len(side) == 1 for side in sides) and self._rules.partners:
            parted = [found.groups() for cell in together if (found := HYPHENED.fullmatch(cell))]
            if len(parted) == len(sides):
                sides = tuple(tuple(map(self._name, side)) for side in parted)
        if all(sides) and len(set(map(len, sides))) == 1:
            return sides
        for cell, side in zip(together, sides, strict=True):
            if cell and len(side) == 1 and all(sides):
                message = _(
                    "“%(text)s” is one name, against two. Write both players, "
                    "or first add it under Teams."
                )
                raise BadInput(message % {"text": shown(cell)})
        raise BadInput(_("A player's name is missing."))

    def _side(self, cells: Cells, letter: str) -> tuple[str, ...]:
        if both := cells.get(f"side_{letter}"):
            names = self._players_in(both)
        else:
            names = cells.get(f"{letter}1", ""), cells.get(f"{letter}2", "")
        if len(names) > 2:
            raise BadInput(_("“%(text)s” names more than two players.") % {"text": shown(both)})
        return tuple(self._name(name) for name in names if name.lower() not in NOTHING)

    def _players_in(self, cell: str) -> tuple[str, ...]:
        return self._teams.get(fold(cell)) or tuple(split_partners(cell))

    def _side_named(self, cell: str, sides: Sides) -> int | None:
        if not cell or not (named := set(map(fold, self._players_in(cell)))):
            return None
        return next((n for n, side in enumerate(sides, 1) if named <= set(map(fold, side))), None)

    def _judge(self, target: int, totals: tuple[int, ...], timed: bool) -> Outcome:
        with refusing():
            # A single name may stand for a pair, which can score what a pair can.
            size = 2 if len(totals) == 2 else 1
            rules = rules_of_table(self._rules, target, len(totals), size)
            return judge_totals(rules, totals, timed=timed, draws_allowed=True)


def _filled(cells: Cells, *roles: str) -> bool:
    return any(cells.get(role, "").lower() not in NOTHING for role in roles)


def was_played(cells: Cells) -> bool:
    return _filled(cells, "result", "score_a", "score_b", "score_c", "score_d")


def _both_scores(text: str, winners: int | None) -> tuple[int, ...]:
    """The winners' may be written first or last."""
    if len(scores := BOTH_SCORES.split(text.lstrip("'"))) != 2:
        raise BadInput(_("“%(text)s” is not a score such as 200-143.") % {"text": shown(text)})
    totals = list(map(_number, scores))
    return tuple(sorted(totals, reverse=winners == 1) if winners else totals)


def _number(text: str) -> int:
    if not text:
        raise BadInput(_("One of the scores is missing."))
    plain = unicodedata.normalize("NFKC", text)
    # With fewer digits, as in 1.4E+02, the spreadsheet may have rounded it.
    if (short := SCIENTIFIC.fullmatch(plain)) and len(short[1] or "") >= int(short[2]):
        plain = f"{float(plain.replace(',', '.')):g}"
    if not (found := NUMBER.fullmatch(plain)):
        raise BadInput(_("“%(text)s” is not a number.") % {"text": shown(text)})
    return int(found[1])
