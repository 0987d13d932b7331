"""One row's cells as a game."""

import datetime
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.engine.game import Outcome, judge_totals
from scoring.engine.notes import shown
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.names import clean_name, fold, loose
from scoring.sheets.table import Row
from scoring.wording import refusing
from tournaments.importing.days import When
from tournaments.importing.markup import unmarked
from tournaments.importing.pasted import split_partners
from tournaments.importing.questions import Question, Questions
from tournaments.importing.winners import DRAW, Verdicts, is_verdict

NUMBER = re.compile(r"['+]?([0-9]{1,5})(?:[.,]0{1,2})?(?: ?(?:pts?|ptos|puntos|points)\.?)?", re.I)
SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]+))?e\+0?([0-4])", re.I)
BOTH_SCORES = re.compile(r"\s*(?:[-–—−:/x]|\ba\b|\bto\b|\bvs\b\.?)\s*", re.I)
HYPHENED = re.compile(r"([^-–\d]+)[-–]([^-–\d]+)")
WON_BY = re.compile(r"^(?:gan[aoó]n?|ganaron|won by) ", re.I)
NOTHING = {"", "-", "–", "—", "n/a", "na", "null", "none", "#n/a", "#n/d"}
YES = {"si", "yes", "x", "1", "true", "verdadero", "s", "y"}
NO = NOTHING | {"no", "0", "false", "falso", "n"}
SCORES = ("result", "score_a", "score_b", "score_c", "score_d", "score_winner", "score_loser")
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
    hour: datetime.time | None = None
    # These two are as in `When`.
    former_day: datetime.date | None = None
    hour_apart: bool = False
    # Each hand's points by side, if it comes from a score sheet.
    hands: tuple[tuple[int, ...], ...] = ()
    # Its place among the file's games.
    position: int = 0

    def __str__(self) -> str:
        return score_line(self.sides, self.outcome.totals)


class Pending(Exception):
    """The row cannot be read until a question has been answered."""


def score_line(sides: Sides, totals: Sequence[int]) -> str:
    scored = zip(sides, totals, strict=True)
    return " – ".join(f"{' / '.join(side)} {total}" for side, total in scored)


def rules_of_table(rules: Rules, target: int, sides: int, side_size: int) -> Rules:
    return replace(rules, target=target, players=sides * side_size, partners=side_size == 2)


class GameReader:
    """`teams` gives the players of each named team, by folded name; None if that is being asked."""

    def __init__(
        self, rules: Rules, teams: Mapping[str, tuple[str, ...] | None], questions: Questions
    ) -> None:
        self._rules, self._teams, self._questions = rules, teams, questions
        self._name = cache(clean_name)
        self._judged = cache(self._judge)
        self._players_in = cache(self._split)

    def read(
        self, where: str, when: When, cells: Cells, row: Row, verdicts: Verdicts, position: int
    ) -> tuple[GameRow, str]:
        """The game; and a cell that should have said who won, if it names nobody."""
        more = [side for side in "cd" if _filled(cells, f"{side}1", f"score_{side}")]
        sides = self._sides(cells, "ab" + "".join(more))
        target = _number(cells["target"]) if cells.get("target") else self._rules.target
        timed = loose(cells["timed"]) if "timed" in cells else ""
        if timed not in YES | NO:
            raise BadInput(_("“%(text)s” is neither yes nor no.") % {"text": shown(timed)})
        named, unknown = self._named(cells, row, verdicts, sides)
        winners = verdicts.headed or named
        if "result" in cells:
            totals = _both_scores(cells["result"], verdicts.headed)
        elif "score_a" in cells and not _lacks_winners_points(cells, winners):
            totals = tuple(_number(cells[f"score_{side}"]) for side in ("a", "b", *more))
        else:
            totals = self._by_outcome(where, cells, winners, target, timed in YES)
        outcome = self._judged(target, totals, timed in YES)
        for said in (verdicts.headed, named):
            _check_winner(said, outcome, sides)
        stopped = timed in YES and (max(outcome.totals) < target or not outcome.winner)
        game = GameRow(where, when.day, sides, target, stopped, outcome, *when[1:], (), position)
        return game, unknown

    def _by_outcome(
        self, where: str, cells: Cells, winners: int | None, target: int, timed: bool
    ) -> tuple[int, ...]:
        """Where the points are given as the winners' and the losers', or only the losers' are."""
        if winners not in (1, 2):
            raise BadInput(_("The row does not say which side won."))
        lost = cells.get("score_loser", cells.get(f"score_{'ba'[winners - 1]}", ""))
        if _filled(cells, "score_winner"):
            won = _number(cells["score_winner"])
        else:
            won = 0 if _number(lost) >= target else self._target_taken(where, target, timed)
        if not won or not lost:
            raise BadInput(_("The losers' points are missing."))
        return (won, _number(lost)) if winners == 1 else (_number(lost), won)

    def _target_taken(self, where: str, target: int, timed: bool) -> int:
        missing = _("The winners' points are missing.")
        question = Question(
            "winners",
            where,
            missing + " " + _("Give them the target, wherever they are missing?"),
            (
                ("target", _("Yes, %(target)d points") % {"target": target}),
                ("no", _("No, I will add them to the file")),
            ),
            missing
            + " "
            + _("Add them to the file, or add --take-target to give them the target."),
        )
        if timed or (answer := self._questions.ask(question)) == "no":
            raise BadInput(missing)
        if not answer:
            raise Pending
        return target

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

    def _split(self, cell: str) -> tuple[str, ...]:
        if (players := self._teams.get(fold(cell), ())) is None:
            raise Pending
        return players or tuple(split_partners(unmarked(cell)))

    def _named(
        self, cells: Cells, row: Row, verdicts: Verdicts, sides: Sides
    ) -> tuple[int | None, str]:
        role = "winner" if _filled(cells, "winner") else "loser"
        if not _filled(cells, role):
            return None, ""
        side = self._side_of(WON_BY.sub("", cells[role]), sides) or verdicts.side(row, role)
        if side is None or side > len(sides):
            return None, cells[role]
        if role == "loser" and side != DRAW:
            return 3 - side if len(sides) == 2 else None, ""
        return side, ""

    def _side_of(self, cell: str, sides: Sides) -> int | None:
        """By its players, one of them, or enough of their names."""
        named = [set(re.findall(r"\w+", loose(name))) for name in self._players_in(cell)]
        words = [set(re.findall(r"\w+", loose(" ".join(side)))) for side in sides]
        exact = [n for n, side in enumerate(sides, 1) if fold(cell) in map(fold, side)]
        fitting = [n for n, side in enumerate(words, 1) if all(name <= side for name in named)]
        if (
            not exact
            and len(named) > 1
            and not fitting
            and all(any(name <= side for side in words) for name in named)
        ):
            message = _("“%(text)s” were not partners in this game.")
            raise BadInput(message % {"text": shown(cell)})
        found = exact or ([] if is_verdict(cell) else fitting)
        return found[0] if len(found) == 1 else None

    def _judge(self, target: int, totals: tuple[int, ...], timed: bool) -> Outcome:
        with refusing():
            # A single name may stand for a pair, which can score what a pair can.
            size = 2 if len(totals) == 2 else 1
            rules = rules_of_table(self._rules, target, len(totals), size)
            return judge_totals(rules, totals, timed=timed, draws_allowed=True)


def _filled(cells: Cells, *roles: str) -> bool:
    return any(cells.get(role, "").lower() not in NOTHING for role in roles)


def was_played(cells: Cells) -> bool:
    return _filled(cells, *SCORES)


def _lacks_winners_points(cells: Cells, winners: int | None) -> bool:
    return winners in (1, 2) and not _filled(cells, f"score_{'ab'[winners - 1]}", "score_c")


def _check_winner(said: int | None, outcome: Outcome, sides: Sides) -> None:
    if said is None or outcome.winner in (None, said):
        return
    if said == DRAW:
        raise BadInput(_("The file calls the game a draw, but the score does not."))
    message = _("The file gives the game to %(names)s, but the score does not.")
    raise BadInput(message % {"names": " / ".join(sides[said - 1])})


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
