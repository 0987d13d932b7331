"""All that is written down about one game, as a value that can be compared and kept."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from scoring.engine.codec import read_award, read_rules, write_award, write_entry
from scoring.engine.game import GameState, replay, start
from scoring.engine.paper import Scored
from scoring.engine.rules import Rules
from scoring.models import Game


@dataclass(frozen=True)
class Line:
    """One hand, as stored."""

    entry: dict[str, Any]
    award: dict[str, Any]


@dataclass(frozen=True)
class Sheet:
    totals: tuple[int, ...]
    lines: tuple[Line, ...] = ()
    first_opener: int | None = None
    result: str = Game.Result.HANDS.value
    timed: bool = False
    absent: tuple[int, ...] = ()
    finished: bool = False
    winner: int | None = None
    pollona: bool = False

    @property
    def started(self) -> bool:
        return self.finished or bool(self.lines)

    def blank(self) -> "Sheet":
        return Sheet(totals=(0,) * len(self.totals), first_opener=self.first_opener)

    def state(self, rules: Rules, upto: int | None = None) -> GameState:
        """After the first `upto` hands, by the points that they were awarded."""
        state = start(rules, first_opener=self.first_opener)
        for line in self.lines[:upto]:
            state = replay(state, read_award(line.award))
        return state

    def with_hands(self, lines: Iterable[Line], state: GameState) -> "Sheet":
        return replace(
            self.blank(),
            lines=tuple(lines),
            totals=tuple(state.totals),
            finished=state.finished,
            winner=state.winner,
            pollona=state.pollona,
        )

    def as_json(self) -> dict[str, Any]:
        # Not `asdict`, whose deep copy of every hand is most of the cost of a long game's save.
        return vars(self) | {"lines": [vars(line) for line in self.lines]}


def sheet_from_json(stored: dict[str, Any]) -> Sheet:
    tuples: dict[str, Any] = {
        "totals": tuple(stored["totals"]),
        "absent": tuple(stored["absent"]),
        "lines": tuple(Line(**line) for line in stored["lines"]),
    }
    return Sheet(**stored | tuples)


def lines_of(scored: Iterable[Scored]) -> list[Line]:
    return [Line(write_entry(each.entry), write_award(each.award)) for each in scored]


def rules_of(game: Game) -> Rules:
    return read_rules(game.rules)


def sheet_of(game: Game) -> Sheet:
    has_hands = game.started and game.result == Game.Result.HANDS
    hands = game.hands.values_list("entry", "award") if has_hands else ()
    return Sheet(
        totals=tuple(game.totals),
        lines=tuple(Line(entry, award) for entry, award in hands),
        first_opener=game.first_opener,
        result=str(game.result),
        timed=game.timed,
        absent=tuple(game.absent),
        finished=game.finished,
        winner=game.winner,
        pollona=game.pollona,
    )


def summarize_on(game: Game, sheet: Sheet) -> None:
    game.totals, game.absent = list(sheet.totals), list(sheet.absent)
    game.first_opener, game.result, game.timed = sheet.first_opener, sheet.result, sheet.timed
    game.started, game.finished = sheet.started, sheet.finished
    game.winner, game.pollona = sheet.winner, sheet.pollona
