"""Brackets: fixtures whose places say "winner of that one", filled in from the results."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from tournaments.engine.draw import Draw, Format, one_on_one
from tournaments.engine.facts import Facts, Meeting, Pause, Seat
from tournaments.engine.plan import Plan
from tournaments.engine.standings import Row, standings

# A place that nobody will fill, as against None: one not yet decided.
NOBODY = ""
# Ends the key of a first leg, which is otherwise that of its return.
FIRST = "-first"


class Via(StrEnum):
    SEED = "seed"
    WINNER = "winner"
    LOSER = "loser"
    # The loser, if it was the first match that they played; else nobody.
    FIRST_MATCH = "first-match"
    # The loser, if it was their first loss; else nobody.
    FIRST_LOSS = "first-loss"
    # The nth best seed among those who come from its fixture's `pool`.
    BEST = "best"
    # The two sides of a first leg, whatever its result.
    HOST = "host"
    VISITOR = "visitor"


class Source(NamedTuple):
    via: Via
    # A fixture's key; or a seed, from 1, counting on through those who did not qualify.
    of: str | int


class Part(StrEnum):
    MAIN = "main"
    THIRD = "third"
    UPPER = "upper"
    LOWER = "lower"
    FINAL = "final"
    CONSOLATION = "consolation"


@dataclass(frozen=True)
class Fixture:
    # Its part, how far it is from that part's end, and its number: the final is `main-1-1`.
    key: str
    part: Part
    # Its column within the part, from 1.
    depth: int
    # Fixtures of one wave are played as one round.
    wave: int
    sources: tuple[Source, Source]
    # Tiers order the final table, the lowest first. While playing it an entrant is in `tier`.
    loser_tier: int
    winner_tier: int = 0
    tier: int = 0
    pool: tuple[Source, ...] = ()
    # 1 or 2, in a tie of two legs.
    leg: int = 0


@dataclass(frozen=True)
class Slot:
    """A fixture as things stand."""

    fixture: Fixture
    sides: tuple[Seat, Seat]
    winner: Seat
    loser: Seat
    # The match drawn for it, if that is between these sides.
    meeting: Meeting | None
    # Those whose place it was, but who had left.
    scratched: tuple[str, ...]

    @property
    def walkover(self) -> bool:
        return NOBODY in self.sides


def bracket_format(fixtures: Callable[[Plan, int, int], list[Fixture]], **own: Any) -> Format:
    """A format that is wholly given by its fixtures, which come from the plan, the size of the
    field, and how many did not qualify."""

    def slots(facts: Facts) -> list[Slot]:
        if not facts.groups:
            return []
        return resolve(fixtures(facts.plan, len(facts.groups[0]), len(facts.others)), facts)

    return Format(
        length=lambda plan, count: max(fixture.wave for fixture in fixtures(plan, count, 0)),
        exhausted=lambda facts: not _undrawn(slots(facts), facts),
        draw=lambda facts: _next_round(slots(facts), facts),
        table=lambda facts: _table(slots(facts), facts),
        slots=slots,
        first_leg=lambda plan, key: key + FIRST if plan.legs > 1 else "",
        is_bracket=True,
        late_entry=False,
        **own,
    )


def in_two_legs(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """The better seed is at home in the return. Matches outside the main bracket have one leg."""
    built = []
    for each in fixtures:
        back = replace(each, wave=2 * each.wave)
        if each.part == Part.MAIN:
            key, depth = each.key + FIRST, 2 * each.depth
            sources = each.sources[1], each.sources[0]
            first = Fixture(key, each.part, depth - 1, back.wave - 1, sources, each.loser_tier)
            built.append(replace(first, leg=1))
            sources = Source(Via.VISITOR, key), Source(Via.HOST, key)
            back = replace(back, depth=depth, sources=sources, leg=2)
        built.append(back)
    return sorted(built, key=lambda each: (each.part != Part.MAIN, each.wave * bool(each.leg)))


def seeding_order(size: int) -> list[int]:
    """Seeds down a bracket of a power of two: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def depth_for(count: int) -> int:
    return max(1, (count - 1).bit_length())


def resolve(fixtures: Sequence[Fixture], facts: Facts) -> list[Slot]:
    """Fixtures come after those that feed them."""
    seeds = (*facts.groups[0], *facts.others)
    meetings = {meeting.key: meeting for meeting in facts.meetings}
    played_to = max((fixture.wave for fixture in fixtures if fixture.key in meetings), default=-1)
    outputs: dict[Source, Seat] = {}
    played: Counter[Seat] = Counter()
    lost: Counter[Seat] = Counter()
    slots = []
    for fixture in fixtures:
        key = fixture.key
        if fixture.pool and Source(Via.BEST, 1) not in outputs:
            outputs |= _best_of(fixture.pool, seeds, outputs)
        due = [_filled(source, seeds, outputs) for source in fixture.sources]
        excused = [entrant for entrant in due if entrant and (key, entrant) in facts.scratched]
        # A walkover that play has moved past stands, though its winner has left since.
        # So does a title for which no rival was left, as when a final needs no replay.
        passed = fixture.wave <= played_to or (fixture.winner_tier == 1 and NOBODY in due)
        settled = key in meetings or (passed and (excused or NOBODY in due))
        scratched = tuple(
            entrant
            for entrant in due
            if entrant and (entrant in excused or (entrant in facts.gone and not settled))
        )
        first, second = (NOBODY if entrant in scratched else entrant for entrant in due)
        meeting = meetings.get(key)
        if meeting and set(meeting.entrants) != {first, second}:
            meeting = None
        # While a first leg is open, as after its result was cleared, its return decides nothing.
        first_leg = meetings.get(key + FIRST)
        waits = first_leg and not first_leg.verdict.finished
        winner, loser = _outcome(first, second, None if waits else meeting)
        if fixture.leg == 1:
            outputs |= {Source(Via.HOST, key): first, Source(Via.VISITOR, key): second}
        elif meeting and meeting.verdict.finished:
            played.update((first, second))
            lost[loser] += 1
        outputs[Source(Via.WINNER, key)] = winner
        outputs[Source(Via.LOSER, key)] = loser
        outputs[Source(Via.FIRST_MATCH, key)] = NOBODY if loser and played[loser] > 1 else loser
        outputs[Source(Via.FIRST_LOSS, key)] = NOBODY if loser and lost[loser] > 1 else loser
        slots.append(Slot(fixture, (first, second), winner, loser, meeting, scratched))
    return slots


def _filled(source: Source, seeds: Sequence[Seat], outputs: dict[Source, Seat]) -> Seat:
    if isinstance(source.of, int) and source.via == Via.SEED:
        return seeds[source.of - 1] if 0 < source.of <= len(seeds) else NOBODY
    return outputs[source]


def _best_of(
    pool: Sequence[Source], seeds: Sequence[Seat], outputs: dict[Source, Seat]
) -> dict[Source, Seat]:
    """None of them is known until all are."""
    came = {outputs[source] for source in pool}
    best = [None] * len(pool) if None in came else [seed for seed in seeds if seed in came]
    padded = [*best, *[NOBODY] * (len(pool) - len(best))]
    return {Source(Via.BEST, rank): entrant for rank, entrant in enumerate(padded, 1)}


def _outcome(first: Seat, second: Seat, meeting: Meeting | None) -> tuple[Seat, Seat]:
    if NOBODY in (first, second):
        return (second if first == NOBODY else first), NOBODY
    if not meeting or not meeting.verdict.finished:
        return None, None
    if (side := meeting.verdict.winner) is None:
        return NOBODY, NOBODY
    return meeting.sides[side - 1][0], meeting.sides[2 - side][0]


def _table(slots: Sequence[Slot], facts: Facts) -> list[Row]:
    """By how far each entrant got. A consolation bracket changes no place."""
    slots = [slot for slot in slots if slot.fixture.part != Part.CONSOLATION]
    tiers = _tiers(slots)
    rows = standings(facts, {entrant: -tier for entrant, tier in tiers.items()})
    to_play = [slot.fixture for slot in slots if slot.winner is None and not slot.walkover]
    if facts.closed or not to_play:
        return rows
    # A place is open while someone still in could end on either side of it.
    best, worst = min(each.tier for each in to_play), max(each.loser_tier for each in to_play)
    return [row.undecided() if best <= tiers.get(row.entrant, 0) <= worst else row for row in rows]


def _tiers(slots: Sequence[Slot]) -> dict[str, int]:
    tiers = {}
    for slot in slots:
        fixture = slot.fixture
        tiers.update(dict.fromkeys(slot.scratched, fixture.loser_tier))
        for entrant in filter(None, slot.sides):
            if slot.winner is None:
                tiers[entrant] = fixture.tier
            else:
                won = entrant == slot.winner
                tiers[entrant] = fixture.winner_tier if won else fixture.loser_tier
    return tiers


def _undrawn(slots: Sequence[Slot], facts: Facts) -> list[Slot]:
    drawn = {meeting.key for meeting in facts.meetings}
    return [slot for slot in slots if not slot.walkover and slot.fixture.key not in drawn]


def _next_round(slots: Sequence[Slot], facts: Facts) -> Draw:
    waiting = _undrawn(slots, facts)
    wave = min(slot.fixture.wave for slot in waiting)
    pairings = tuple(
        one_on_one(slot.sides[0], slot.sides[1], slot.fixture.key)
        for slot in waiting
        if slot.fixture.wave == wave and slot.sides[0] and slot.sides[1]
    )
    scratched = tuple(
        (slot.fixture.key, entrant)
        for slot in slots
        if slot.fixture.wave <= wave
        for entrant in slot.scratched
        if (slot.fixture.key, entrant) not in facts.scratched
    )
    seated = {side[0] for pairing in pairings for side in pairing.sides}
    rests = [] if facts.rounds else opening_byes(slots, seated)
    leg = max(slot.fixture.leg for slot in waiting if slot.fixture.wave == wave)
    return Draw(pairings, tuple((entrant, Pause.REST) for entrant in rests), (), scratched, leg)


def opening_byes(slots: Sequence[Slot], seated: Collection[str]) -> list[str]:
    """Two with a bye may meet at once, and one may have two walkovers in a row."""
    walkers = (slot.winner for slot in slots if slot.fixture.wave <= 1 and slot.walkover)
    return [entrant for entrant in dict.fromkeys(walkers) if entrant and entrant not in seated]
