"""A bracket laid out for drawing: parts, their columns, and what each box says."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from tournaments.engine.formats.bracket import NOBODY, Part, Slot, Source, Via
from tournaments.models import Stage
from tournaments.queries.sides import sides_of
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import fixture_label


@dataclass(frozen=True)
class Line:
    text: str
    known: bool
    won: bool
    score: str


@dataclass(frozen=True)
class Box:
    # None where there is nothing to play.
    number: int | None
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Column:
    title: str
    boxes: list[Box]
    # Whether each box is fed by two of the column before.
    joins: bool


def bracket_parts(snapshot: Snapshot, stage: Stage) -> list[tuple[str, list[Column]]]:
    """Empty for a stage that is no bracket, or has no field yet."""
    if not (slots := stage.format.slots(snapshot.facts(stage))):
        return []
    layout = _Layout(snapshot, stage, slots)
    parts = []
    for part in Part:
        columns: list[Column] = []
        its_slots = [slot for slot in slots if slot.fixture.part == part]
        for _depth, members in groupby(its_slots, key=lambda slot: slot.fixture.depth):
            column = list(members)
            if any(not slot.walkover for slot in column):
                joins = bool(columns) and len(columns[-1].boxes) == 2 * len(column)
                title = fixture_label(column[0].fixture.key)
                columns.append(Column(title, [layout.box(slot) for slot in column], joins))
        if columns:
            parts.append((part.value, columns))
    return parts


class _Layout:
    def __init__(self, snapshot: Snapshot, stage: Stage, slots: list[Slot]) -> None:
        self.snapshot = snapshot
        matches = snapshot.stage_matches(stage)
        sides = sides_of(snapshot.tournament, (match.id for match in matches))
        # By fixture and entrant.
        self.names = {
            (match.meeting.key, entrant): side.name()
            for match in matches
            for entrants, side in zip(match.meeting.sides, sides[match.id], strict=True)
            for entrant in entrants
        }
        self.slots = {slot.fixture.key: slot for slot in slots}
        playable = sorted((s for s in slots if not s.walkover), key=lambda s: s.fixture.wave)
        self.numbers = {slot.fixture.key: number for number, slot in enumerate(playable, 1)}

    def box(self, slot: Slot) -> Box:
        lines = tuple(
            Line(
                self.name(slot, entrant) if entrant else self.awaited(source),
                known=bool(entrant),
                won=bool(entrant) and entrant == slot.winner and not slot.walkover,
                score=_score(slot, entrant),
            )
            for entrant, source in zip(slot.sides, slot.fixture.sources, strict=True)
            if entrant != NOBODY
        )
        return Box(self.numbers.get(slot.fixture.key), lines)

    def name(self, slot: Slot, entrant: str) -> str:
        return self.names.get((slot.fixture.key, entrant)) or self.snapshot.name([entrant])

    def awaited(self, source: Source) -> str:
        if isinstance(source.of, int):
            return _("To be decided")
        feeder = self.slots[source.of]
        if feeder.walkover:
            return self.awaited(feeder.fixture.sources[feeder.sides.index(None)])
        if source.via == Via.WINNER:
            text = _("Winner of match %(number)d")
        elif source.via == Via.LOSER:
            text = _("Loser of match %(number)d")
        else:
            text = _("Loser of match %(number)d, if due another")
        return text % {"number": self.numbers[source.of]}


def _score(slot: Slot, entrant: str | None) -> str:
    """The points of a single game; else the games won."""
    meeting = slot.meeting
    if meeting is None or not meeting.verdict.games:
        return ""
    side, verdict = (1 if entrant in meeting.sides[0] else 2), meeting.verdict
    if verdict.forfeited:
        return "✓" if verdict.winner == side else "–"
    if meeting.terms.best_of * meeting.terms.boards == 1:
        return str(verdict.games[0].credits[side - 1][0])
    return str(verdict.games_won(side))
