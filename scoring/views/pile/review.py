"""Going over the hands and totals of a sheet, as it is typed and before it is saved."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.engine.notes import Note, Refused
from scoring.engine.paper import (
    Scored,
    agree,
    end_of,
    holds_running_totals,
    score_rows,
    signed_totals,
    sums_of,
    written_points,
)
from scoring.engine.slips import Cell, find_slips
from scoring.engine.unusual import unusual, unusual_totals
from scoring.queries.lineup import Lineup
from scoring.queries.sheet import Sheet
from scoring.services.sheets import Paper, say_gaps
from scoring.views.pile.asking import Ask, Box, Choice
from scoring.views.pile.grid import Grid, in_hand
from scoring.wording import say

WAYS = {"points": False, "running": True}


class Review:
    """Raises `Ask` for a box that cannot be read. `saved` is what the game holds now."""

    def __init__(self, grid: Grid, lineup: Lineup, saved: Sheet) -> None:
        self.grid, self.lineup, self.start = grid, lineup, saved.blank().state(grid.rules)
        self.rows, self.totals = grid.rows(saved.lines), grid.totals()
        self.timed, self.running = bool(grid["timed"]), WAYS.get(grid["way"])
        if self.running is None:
            self.running = holds_running_totals(self.start, self.rows, self.totals, self.timed)

    def paper(self) -> Paper:
        """Raises `Ask` until nothing is left to ask."""
        if not self.rows:
            self._check_bare_totals()
            return Paper(totals=self.totals, timed=self.timed)
        if self.running is None:
            raise self._which_way()
        scored = self._scored(self.running)
        if differs := not agree(sums_of(scored), self.totals):
            self._check_signed(scored)
        else:
            self._check_end(scored)
        # Written totals that agree are the better check.
        for row, each in () if any(self.totals) else zip(self.rows, scored, strict=True):
            if not row.award:
                self._doubt(unusual(each.before, each.award), each.number)
        return Paper(self.rows, self.totals, self.running, self.timed, as_signed=differs)

    def so_far(self) -> dict[str, Any]:
        """For the script: how the rows are read, what their pips score, and how the game stands."""
        scored = self._scored(bool(self.running))
        counted = {
            each.number: {
                "points": written_points(each.award),
                "told": self._say(each.award.reason),
            }
            for each in scored
            if each.entry.ending
        }
        told = {"running": bool(self.running), "counted": counted}
        if self.running is None:
            return told | {"verdict": _("Points or running totals? The written totals will tell.")}
        if not agree(sums_of(scored), self.totals):
            return told | {"fault": say_gaps(sums_of(scored), self.totals, self.lineup.sides)}
        try:
            return told | {"verdict": self._check_end(scored)}
        except Ask as ask:
            return told | {"fault": ask.text}

    def _say(self, note: Note) -> str:
        return say(note, sides=self.lineup.sides, seats=self.lineup.seats)

    def _check_bare_totals(self) -> None:
        if set(self.totals) == {None}:
            raise Ask(_("Type the hands, or at least the totals."), ["points_1.1"])
        for side, total in enumerate(self.totals, 1):
            if total is None:
                message = _("Write the total of %(side)s.") % {"side": self.lineup.sides[side - 1]}
                raise Ask(message, [f"total_{side}"])
        self._doubt(unusual_totals(self.grid.rules, [total or 0 for total in self.totals]))

    def _which_way(self) -> Ask:
        labels = {
            "points": _("Each hand's points: it ends %(score)s"),
            "running": _("Running totals: it ends %(score)s"),
        }
        choices = [
            Choice(
                labels[way] % {"score": score_text(sums_of(self._scored(running)))}, {"way": way}
            )
            for way, running in WAYS.items()
        ]
        return Ask(_("This sheet can be read in two ways. What do its rows hold?"), [], choices)

    def _scored(self, running: bool) -> list[Scored]:
        try:
            return score_rows(self.start, self.rows, running)
        except Refused as refused:
            raise self._refusal(refused) from None

    def _check_end(self, scored: Sequence[Scored]) -> str:
        """Says who won, if anyone has."""
        try:
            state = end_of(self.start, scored)
        except Refused as refused:
            raise self._refusal(refused) from None
        if not state.winner:
            return ""
        words = (
            _("Pollona! Won by %(side)s, %(score)s.")
            if state.pollona
            else _("Won by %(side)s, %(score)s.")
        )
        return words % {
            "side": self.lineup.sides[state.winner - 1],
            "score": score_text(sorted(state.totals, reverse=True)),
        }

    def _refusal(self, refused: Refused) -> Ask:
        at, grid = refused.hand or 1, self.grid
        written = [name for name in grid.points if grid.hands[at - 1][name]]
        if refused.field in ("opener", "closer"):
            return in_hand(at, self._say(refused.note), [refused.field])
        if refused.field != "pips":
            return in_hand(at, self._say(refused.note), written or grid.points)
        choices = []
        if refused.note.code == "pips-differ":
            choices.append(Choice(_("Take what the pips give"), _erasing(written, at)))
        if written:
            choices.append(Choice(_("Keep the points as written"), _erasing(grid.pips, at)))
        pips = [f"pips_{seat}" for seat in grid.rules.seats if grid.hands[at - 1][f"pips_{seat}"]]
        return in_hand(at, self._say(refused.note), pips, choices)

    def _check_signed(self, scored: Sequence[Scored]) -> None:
        sums = sums_of(scored)
        if self.grid.has_agreed("signed", score_text(sums), self.totals):
            return
        slips = find_slips(scored, self.totals)
        # In a column of running totals, one figure is not one hand.
        mends = [s for s in slips if s.mend and not (self.running and any(at for at, _ in s.mend))]
        choices = [
            Choice(self._say(slip.note), {_box(cell): new for cell, new in slip.mend.items()})
            for slip in mends
        ]
        wrong = {
            f"total_{side}": added
            for side, (added, total) in enumerate(zip(sums, self.totals, strict=True), 1)
            if total not in (None, added)
        }
        if all(choice.changes != wrong for choice in choices):
            choices.append(
                Choice(_("Go by the hands: %(score)s") % {"score": score_text(sums)}, wrong)
            )
        signed = signed_totals(sums, self.totals)
        label = _("Keep what was signed, %(score)s, with a note") % {"score": score_text(signed)}
        keep = self.grid.agreeing(label, "signed", score_text(sums), self.totals).changes
        note = self.grid["note"] or _("That is how it was signed.")
        choices.append(Choice(label, {**keep, "note": note}, to="note"))
        boxes = [_box(cell) for slip in slips for cell in (*slip.look, *slip.mend)]
        hint = " ".join(f"{self._say(slip.note)}." for slip in slips if slip not in mends)
        text = say_gaps(sums, self.totals, self.lineup.sides)
        raise Ask(text, boxes or list(wrong), choices, hint)

    def _doubt(self, note: Note | None, at: int = 0) -> None:
        if note and not self.grid.has_agreed(note, at):
            yes = [self.grid.agreeing(_("Yes, save it"), note, at)]
            if at:
                raise in_hand(at, self._say(note), self.grid.points, yes)
            raise Ask(self._say(note), [f"total_{side}" for side in self.grid.sides], yes)


def _box(cell: Cell) -> Box:
    at, side = cell
    return f"points_{side}.{at}" if at else f"total_{side}"


def _erasing(names: Sequence[str], at: int) -> dict[Box, str]:
    return {f"{name}.{at}": "" for name in names}
