"""Formats that fit a day: for so many entrants, tables and hours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from scoring.engine.notes import Refused
from tournaments.engine.facts import Facts
from tournaments.engine.formats.registry import format_of
from tournaments.engine.plan import Plan
from tournaments.engine.stages import check_field

MINUTES_BETWEEN_ROUNDS = 5
# More rounds than this add little, however long the day.
MOST_ROUNDS = 15


@dataclass(frozen=True)
class Day:
    entrants: int
    # None for as long as it takes.
    minutes: int | None
    minutes_a_game: int
    tables: int | None = None
    # Tables that one match takes.
    boards: int = 1
    rotating: bool = False
    # What a game of those minutes is played to. A stage to more takes longer in proportion.
    target: int | None = None


@dataclass(frozen=True)
class Proposal:
    plans: tuple[Plan, ...]
    rounds: int
    # For each entrant.
    fewest_games: int
    most_games: int
    minutes: int
    fits: bool


def propose(day: Day) -> list[Proposal]:
    """The fullest version of each format that fits, or else its shortest. Most play first."""
    proposals = []
    for versions in _families(day):
        measured = [proposal for plans in versions if (proposal := measure(plans, day))]
        if fitting := [proposal for proposal in measured if proposal.fits]:
            proposals.append(max(fitting, key=lambda p: (p.fewest_games, p.rounds, -p.minutes)))
        elif measured:
            proposals.append(min(measured, key=lambda p: p.minutes))
    return sorted(proposals, key=lambda p: (not p.fits, -p.fewest_games if p.fits else p.minutes))


def _families(day: Day) -> Iterator[list[tuple[Plan, ...]]]:
    count, knockout = day.entrants, Plan("knockout")
    if day.rotating:
        for pairing in ("standings", "schedule"):
            rounds = range(2, MOST_ROUNDS + 1)
            yield [(Plan("rotating", rounds=each, pairing=pairing),) for each in rounds]
        return
    yield [(Plan("round-robin", legs=legs),) for legs in (1, 2)]
    yield [(knockout,), (Plan("knockout", consolation=True),)]
    if count > 2:
        yield [(Plan("double-elimination"),)]
    if count > 3:
        sizes = range(3, 7) if count > 7 else (count,)
        yield [(Plan("round-robin", groups=count // size, advance=2), knockout) for size in sizes]
    if count > 5:
        swiss = range(3, min(MOST_ROUNDS, count - 2) + 1)
        yield [(Plan("swiss", rounds=each),) for each in swiss]
        cut = usual_cut(count)
        yield [(Plan("swiss", rounds=each, advance=cut), knockout) for each in swiss]


def usual_cut(count: int) -> int:
    """How many of one table play the finals."""
    return 8 if count > 31 else 4


def measure(plans: tuple[Plan, ...], day: Day) -> Proposal | None:
    """None if so many cannot play them. A match of several games is taken to need them all."""
    try:
        sizes = check_field(plans, day.entrants)
    except Refused:
        return None
    stages = [_matches_by_round(plan, size) for plan, size in zip(plans, sizes, strict=True)]
    rounds = [matches for stage in stages for matches in stage]
    at_once = max(1, day.tables // day.boards) if day.tables else max(rounds)
    minutes = (len(rounds) - 1) * MINUTES_BETWEEN_ROUNDS + sum(
        -(-matches // at_once) * _minutes_a_match(plan, day)
        for plan, stage in zip(plans, stages, strict=True)
        for matches in stage
    )
    fewest, most = _games(plans[0], day.entrants, len(stages[0]))
    most += sum(len(stage) for stage in stages[1:])
    fits = day.minutes is None or minutes <= day.minutes
    return Proposal(plans, len(rounds), fewest, most, minutes, fits)


def _minutes_a_match(plan: Plan, day: Day) -> int:
    scale = plan.target / day.target if plan.target and day.target else 1
    return ceil(day.minutes_a_game * scale) * plan.best_of


@lru_cache(maxsize=256)
def _matches_by_round(plan: Plan, count: int) -> Sequence[int]:
    """Kept, since a large bracket is slow to lay out and is measured for many counts of tables."""
    if (format := format_of(plan)).is_bracket:
        field = tuple(str(seed) for seed in range(count))
        slots = format.slots(Facts(plan, (field,)))
        waves = Counter(slot.fixture.wave for slot in slots if not slot.walkover)
        return [waves[wave] for wave in sorted(waves)]
    small, larger = divmod(count, plan.groups)
    seats = 2 * format.side_size
    matches = larger * ((small + 1) // seats) + (plan.groups - larger) * (small // seats)
    return [matches] * format.length(plan, count)


def _games(plan: Plan, count: int, rounds: int) -> tuple[int, int]:
    """The fewest and the most that an entrant plays."""
    if (format := format_of(plan)).meets_all:
        smallest, largest = count // plan.groups, -(-count // plan.groups)
        return min(rounds, (smallest - 1) * plan.legs), min(rounds, (largest - 1) * plan.legs)
    if format.is_bracket:
        return format.fewest_matches(plan, count), rounds
    if plan.games_each:
        return plan.games_each, plan.games_each
    rests = rounds * (count % (2 * format.side_size))
    return rounds + (-rests // count), rounds - rests // count
