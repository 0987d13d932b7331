"""What the tournament routes take and give."""

import datetime
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from scoring.api.base import Body
from scoring.api.players import PlayerRef
from tournaments.engine.discipline import MAX_SANCTIONS
from tournaments.engine.plan import MAX_ENTRANTS, MAX_STAGES, Plan
from tournaments.engine.points import DEFAULT_CRITERIA
from tournaments.engine.schedule import GamePhase, MatchPhase, RoundPhase
from tournaments.services.core.entering import MAX_SQUAD

Credit = Annotated[list[int], Field(min_length=2, max_length=2)]
Players = Annotated[list[PlayerRef], Field(max_length=MAX_SQUAD)]
Ids = Annotated[list[str], Field(max_length=MAX_ENTRANTS)]


# A stage takes the fields of `Plan`, so a format's new option needs nothing here.
_OPTIONS: Any = {name: (kind | None, None) for name, kind in get_type_hints(Plan).items()}
StageIn: Any = create_model("StageIn", __base__=Body, **_OPTIONS | {"format": (str, ...)})


class GamePointsIn(Body):
    win: int = 1
    margin: int | None = None
    wide_win: int | None = None
    pollona: int | None = None
    match_winner_only: bool = False


class TournamentIn(Body):
    name: str
    rules: Any = None
    entrants: Literal["pairs", "individuals", "squads"] = "pairs"
    stages: Annotated[list[StageIn], Field(max_length=MAX_STAGES)]
    tiebreaks: Annotated[list[str], Field(max_length=20)] = list(DEFAULT_CRITERIA)
    match_points: Annotated[list[int], Field(min_length=3, max_length=3)] = [3, 1, 0]
    pollona_match_points: int | None = None
    game_points: GamePointsIn = GamePointsIn()
    capped: bool = False
    club_best: int = 3
    bye: Credit | None = None
    forfeit_win: Credit | None = None
    forfeit_loss: Credit | None = None
    match_points_per_game: int = 0
    narrow_loss_points: int | None = None
    forfeit_games: Credit | None = None
    sanctions: Annotated[list[int], Field(max_length=MAX_SANCTIONS)] = []
    card_at: int | None = None
    expel_at: int | None = None
    draws: bool = False
    seed: int | None = None
    tables: int | None = None
    round_minutes: int | None = None
    warning_minutes: int | None = None
    one_more_hand: bool = False
    date: Annotated[datetime.date, Field(strict=False)] | None = None


class EntrantIn(Body):
    name: str = ""
    players: Players = []
    club: str | None = None
    number: int | None = None
    venue: str = ""


class MatchIn(Body):
    sides: Annotated[list[Ids], Field(max_length=4)]


class RoundIn(Body):
    number: int | None = None
    matches: Annotated[list[MatchIn], Field(max_length=MAX_ENTRANTS)] | None = None
    byes: Ids = []
    target: int | None = None
    best_of: int | None = None
    fingerprint: str | None = None


class LineupIn(Body):
    entrant: str
    players: Players


class TieIn(Body):
    method: Literal["lot", "play-off"]
    entrants: Ids = []
    order: Ids = []
    void_later: bool = False


class TournamentOut(BaseModel):
    id: str
    name: str
    finished: bool
    closed: bool
    run_on: str
    champion: str | None
    rounds: int
    stage: int
    seed: int
    standings_url: str
    league: str | None
    round_minutes: int | None
    warning_minutes: int | None


class EntrantOut(BaseModel):
    id: str
    number: int
    name: str
    players: list[str]
    club: str
    status: str
    checked_in: bool
    table: int | None
    sits_out: int | None
    venue: str


class MatchOut(BaseModel):
    id: str
    table: int | None
    sides: list[list[str]]
    players: list[list[str]]
    games: list[str]
    winner: int | None
    finished: bool
    label: str
    games_won: list[int]
    date: datetime.date | None
    hour: datetime.time | None
    venue: str
    postponed: bool


class ClockOut(BaseModel):
    state: Literal["running", "paused", "up"]
    ends_at: datetime.datetime | None
    seconds_left: int
    one_more_hand: bool


class RoundOut(BaseModel):
    number: int
    stage: int
    clock: ClockOut | None
    matches: list[MatchOut]
    byes: list[str]
    absent: list[str]
    notes: list[str]


class ScheduleOut(BaseModel):
    in_play: int | None
    rounds: list[RoundPhase]
    matches: dict[str, MatchPhase]
    games: dict[str, GamePhase]


class RecordOut(BaseModel):
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    effectiveness: int


class RowOut(RecordOut):
    """Each chosen criterion is there too, under its name."""

    model_config = ConfigDict(extra="allow")

    place: int
    entrant: str
    number: int
    name: str
    group: int
    difference: int
    reason: str
    settled_by: str | None
    decided: bool


class DraftOut(BaseModel):
    number: int
    stage: int
    matches: list[dict[Literal["sides"], list[list[str]]]]
    byes: list[str]
    notes: list[str]
    fingerprint: str


class ClubRowOut(BaseModel):
    """Each criterion that can be added up is there too, under its name."""

    model_config = ConfigDict(extra="allow")

    place: int
    club: str
    entrants: list[str]


class TieOut(BaseModel):
    stage: int
    group: int | None
    entrants: list[str]
    places: int


class SettlementOut(BaseModel):
    id: str
    method: str
    order: list[str]
