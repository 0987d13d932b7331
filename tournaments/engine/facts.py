"""All that is known of one stage. Tables, bracket slots and draws are pure functions of it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tournaments.engine.match import Side, Terms, Verdict
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem

# A place in a stage's field: an entrant's id, or None while an earlier stage leaves it open.
Seat = str | None


@dataclass(frozen=True, slots=True)
class Meeting:
    """A match that has been drawn."""

    round: int
    sides: tuple[Side, Side]
    terms: Terms
    verdict: Verdict
    # Its fixture, in a bracket.
    key: str = ""
    # The program forfeited it, before any play, for one who had left.
    conceded: bool = False

    @property
    def entrants(self) -> Side:
        return self.sides[0] + self.sides[1]

    def verdict_for(self, entrant: str) -> Verdict:
        """As it counts in their own record."""
        side = 1 if entrant in self.sides[0] else 2
        return self.verdict.of((side, self.sides[side - 1].index(entrant)))

    @property
    def playable(self) -> bool:
        return all(self.sides) and not self.verdict.finished


class Pause(StrEnum):
    """Why an entrant has no match in a round, which is also what the round is worth."""

    BYE = "bye"  # a win
    REST = "rest"  # nothing: it was their turn
    ABSENT = "absent"  # nothing: they were not there
    HALF = "half"  # not there, and given a draw
    LOSS = "loss"  # not there, and given a loss


@dataclass(frozen=True, slots=True)
class Rest:
    round: int
    entrant: str
    kind: Pause
    terms: Terms
    # It is in a schedule drawn ahead, and play has not reached its round.
    ahead: bool = False


@dataclass(frozen=True)
class Settlement:
    """How a tie was broken: by a recorded order, or by the meetings of a play-off."""

    method: str
    entrants: tuple[str, ...]
    meetings: tuple[Meeting, ...] = ()


@dataclass(frozen=True)
class Facts:
    plan: Plan
    # The field, by group, each in seeding order.
    groups: tuple[tuple[Seat, ...], ...]
    system: PointSystem = field(default_factory=PointSystem)
    # Those who did not qualify, for a consolation bracket.
    others: tuple[Seat, ...] = ()
    # How many rounds of this stage are drawn, play-offs aside. Meetings count them from 1.
    rounds: int = 0
    meetings: tuple[Meeting, ...] = ()
    rests: tuple[Rest, ...] = ()
    # Points taken from entrants' totals. A sanction on a game is in its meeting's verdict.
    penalties: Mapping[str, int] = field(default_factory=dict)
    # Those with a sanction on a game that is not over.
    sanctioned: frozenset[str] = frozenset()
    settlements: tuple[Settlement, ...] = ()
    # Withdrawn or disqualified: never drawn again.
    gone: frozenset[str] = frozenset()
    disqualified: frozenset[str] = frozenset()
    # Gone, and their matches count for nobody.
    annulled: frozenset[str] = frozenset()
    # Not there for the next round alone.
    sitting_out: frozenset[str] = frozenset()
    # Fixtures of a bracket that an entrant was gone for, with the entrant.
    scratched: frozenset[tuple[str, str]] = frozenset()
    # The club of each entrant that has one.
    clubs: Mapping[str, str] = field(default_factory=dict)
    tables: int | None = None
    seed: str = ""
    # Closed by the organizer, so every place is final.
    closed: bool = False
    # A league that 0.1.0 began, which did not alternate home and away.
    keeps_old_order: bool = False

    @property
    def entrants(self) -> list[str]:
        return [entrant for group in self.groups for entrant in group if entrant]

    @property
    def present(self) -> list[str]:
        """Those who can be drawn in the next round, in seeding order."""
        away = self.gone | self.sitting_out
        return [entrant for entrant in self.entrants if entrant not in away]

    @property
    def counted(self) -> list[Meeting]:
        """The finished meetings that the table rests on."""
        finished = [meeting for meeting in self.meetings if meeting.verdict.finished]
        if not self.annulled:
            return finished
        return [meeting for meeting in finished if self.annulled.isdisjoint(meeting.entrants)]

    @property
    def counted_rests(self) -> list[Rest]:
        return [r for r in self.rests if not r.ahead and r.entrant not in self.annulled]

    def chance(self, purpose: object) -> random.Random:
        """The same seed and purpose give the same lots."""
        return random.Random(f"{self.seed}/{purpose}")
