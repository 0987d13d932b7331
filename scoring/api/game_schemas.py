"""The shapes that the game routes take and give. The engine checks the values."""

import datetime
from typing import Annotated, Any

from ninja import Schema
from pydantic import Field

from scoring.api.base import Body, Why
from scoring.api.players import PlayerRef
from scoring.engine.game import MAX_HANDS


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


class HandPlayed(Body):
    """`ending` and `pips` (and `out`), or `winner` and `points`. A null `winner` is a void hand."""

    ending: str | None = None
    out: int | None = None
    pips: list[int | None] | None = None
    winner: int | None = None
    points: int | None = None
    opener: int | None = None
    closer: int | None = None
    bonuses: list[ClaimIn] | None = None
    fouls: list[ClaimIn] | None = None


class HandIn(HandPlayed, Correction):
    """A hand, and what any change may say."""


class Play(Body):
    """`totals` are those written on the sheet: they check the `hands`, or stand alone."""

    hands: Annotated[list[HandPlayed], Field(max_length=MAX_HANDS)] | None = None
    totals: list[int] | None = None
    timed: bool = False


class When(Body):
    """The day of play, as YYYY-MM-DD; and its hour, as HH:MM on the club's own clock."""

    date: str | None = None
    hour: str | None = None


class NewGame(Play, When):
    """`rules` is a preset's name, or an object of a `preset` and the options that differ."""

    rules: Any = None
    sides: list[list[PlayerRef]]
    key: str | None = None


class SheetIn(Play, Correction):
    """The whole sheet, in place of what the game had."""


class GameChange(When, Correction):
    """Only a game outside a tournament has `sides` of its own."""

    sides: list[list[PlayerRef]] | None = None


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
    date: datetime.date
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
