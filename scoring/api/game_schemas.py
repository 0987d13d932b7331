"""The shapes that the game routes take and give. The engine checks the values."""

from typing import Any

from ninja import Schema

from scoring.api.base import Body, Why


class NewGame(Body):
    """`rules` is a preset's name, or an object of a `preset` and the options that differ."""

    rules: Any = None
    sides: list[list[str]]


class Correction(Body):
    reason: str | None = None
    revision: int | None = None
    key: str | None = None
    void_later: bool = False


class WhyAndWhen(Why):
    revision: int | None = None


class ClaimIn(Body):
    name: str
    side: int


class HandIn(Correction):
    """`ending` and `pips` (and `out`), or `winner` and `points`. A null `winner` is a void hand."""

    ending: str | None = None
    out: int | None = None
    pips: list[int] | None = None
    winner: int | None = None
    points: int | None = None
    opener: int | None = None
    closer: int | None = None
    bonuses: list[ClaimIn] | None = None
    fouls: list[ClaimIn] | None = None


class ResultIn(Correction):
    totals: list[int] | None = None
    timed: bool = False
    forfeit: list[int] | None = None


class HandOut(Schema):
    winner: int | None
    points: list[int]
    reason: str
    entry: dict[str, Any]


class GameOut(Schema):
    id: str
    revision: int
    url: str
    rules: dict[str, Any]
    sides: list[list[str]]
    hands: list[HandOut]
    totals: list[int]
    finished: bool
    winner: int | None
    pollona: bool
    timed: bool
    forfeit: list[int]
    corrected: bool
