"""A bracket laid out for drawing: parts, their columns, and what each box says."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from tournaments.engine.formats.bracket import NOBODY, Part, Slot, Source, Via
from tournaments.models import Stage
from tournaments.queries.rounds import match_numbers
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
    entrants: tuple[str, ...]
    # Where it is being played.
    table: int | None
    # The numbers of the matches that its winner and its loser go on to.
    winner_to: int | None
    loser_to: int | None
    decided: bool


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
        self.numbers = match_numbers(slots)
        in_a_hall = (m for m in matches if m.meeting.playable and not m.round.at_own_venues)
        self.tables = {m.meeting.key: m.table for m in in_a_hall}
        self.fed = {source: slot for slot in slots for source in slot.fixture.sources}

    def box(self, slot: Slot) -> Box:
        lines = tuple(
            Line(
                self.name(slot, entrant) if entrant else self.awaited(source),
                known=bool(entrant),
                won=bool(entrant) and entrant == slot.winner and not slot.walkover,
                score=_score(slot, entrant),
            )
            for entrant, source in zip(slot.sides, slot.fixture.sources, strict=True)
            # A bye in a tie of two legs is shown once.
            if entrant != NOBODY and not (slot.walkover and slot.fixture.leg == 1)
        )
        return Box(
            self.numbers.get(slot.fixture.key),
            lines,
            entrants=tuple(filter(None, slot.sides)),
            table=self.tables.get(slot.fixture.key),
            winner_to=self.onward(slot, Via.WINNER),
            loser_to=None if slot.walkover else self.loser_to(slot),
            decided=slot.winner is not None,
        )

    def onward(self, slot: Slot, via: Via) -> int | None:
        """The next match that is really played, past any walkovers."""
        following = self.fed.get(Source(via, slot.fixture.key))
        if following is None:
            return None
        if following.walkover:
            return self.onward(following, Via.WINNER)
        # A final is replayed only after one of its two results.
        replay = {source.of for source in following.fixture.sources} == {slot.fixture.key}
        return None if replay and not slot.winner else self.numbers[following.fixture.key]

    def loser_to(self, slot: Slot) -> int | None:
        """A second chance that depends on who loses is named once it is known."""
        for via in (Via.FIRST_MATCH, Via.FIRST_LOSS):
            following = self.fed.get(Source(via, slot.fixture.key))
            if following and slot.loser and slot.loser in following.sides:
                return self.onward(slot, via)
        return self.onward(slot, Via.LOSER)

    def name(self, slot: Slot, entrant: str) -> str:
        return self.names.get((slot.fixture.key, entrant)) or self.snapshot.name([entrant])

    def awaited(self, source: Source) -> str:
        if isinstance(source.of, int) or source.via in (Via.HOST, Via.VISITOR):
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
    if verdict.aggregate:
        return f"{verdict.games_won(side)} ({verdict.aggregate[side - 1]})"
    if verdict.forfeited:
        return "✓" if verdict.winner == side else "–"
    if meeting.terms.is_one_game:
        return str(verdict.games[0].credits[side - 1][0])
    return str(verdict.games_won(side))
