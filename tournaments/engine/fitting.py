"""Fitting a regulation's stages to a day, changing only what the regulation leaves open."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product

from tournaments.engine.formats.registry import format_of
from tournaments.engine.plan import RANGES, Plan
from tournaments.engine.planner import MOST_ROUNDS, Day, Proposal, measure, usual_cut

Plans = tuple[Plan, ...]
# With fewer, a table by standings tells little.
FEWEST_ROUNDS = 3
GROUP_SIZES = range(3, 17)


class Open(StrEnum):
    """What a regulation may leave to the planner, in its first stage."""

    ROUNDS = "rounds"
    CUT = "cut"
    GROUPS = "groups"


@dataclass(frozen=True)
class Fit:
    # The fullest that the regulation allows and that fits, or else its shortest. None if so many
    # entrants cannot play it at all.
    faithful: Proposal | None
    # Where that is too long: the fewest tables with which it would not be.
    tables: int | None = None
    # Where that will not do: the nearest that would, against the regulation.
    departure: Proposal | None = None


def fit(plans: Plans, left_open: Collection[Open], day: Day) -> Fit:
    allowed = _measured(_versions(plans, left_open, day.entrants, strict=True), day)
    if fitting := [each for each in allowed if each.fits]:
        longer = Open.ROUNDS in left_open and day.minutes is not None
        return Fit(_nearest(fitting, plans, left_open, day.entrants, longer=longer))
    shortest = min(allowed, key=lambda each: each.minutes, default=None)
    others = _measured(_versions(plans, tuple(Open), day.entrants, strict=False), day)
    fitting = [each for each in others if each.fits]
    departure = _nearest(fitting, plans, left_open, day.entrants) if fitting else None
    return Fit(shortest, _tables_for(shortest.plans, day) if shortest else None, departure)


def _measured(versions: Iterator[Plans], day: Day) -> list[Proposal]:
    return [each for plans in dict.fromkeys(versions) if (each := measure(plans, day))]


def _nearest(
    proposals: list[Proposal],
    plans: Plans,
    left_open: Collection[Open],
    count: int,
    longer: bool = False,
) -> Proposal:
    """First enough rounds, then the cut; and with `longer`, more rounds in the time left over."""
    asked = plans[0]
    length = format_of(asked).length
    is_usual = Open.CUT in left_open and asked.advance and asked.groups == 1
    cut = usual_cut(count) if is_usual else _through(asked) or usual_cut(count)

    def nearness(proposal: Proposal) -> tuple[int, ...]:
        first = proposal.plans[0]
        rounds = length(first, count)
        return (
            min(rounds, length(asked, count)),
            -abs(first.groups - asked.groups),
            -abs(_through(first) - cut),
            rounds if longer else -rounds,
            -proposal.minutes,
        )

    return max(proposals, key=nearness)


def _through(plan: Plan) -> int:
    return (plan.advance or 0) * plan.groups + plan.advance_extra


def _versions(
    plans: Plans, left_open: Collection[Open], count: int, *, strict: bool
) -> Iterator[Plans]:
    """Unless `strict`, a lone stage may gain finals, and finals may lose their third place."""
    first, *later = plans
    format = format_of(first)
    rounds, groups, cuts = [first.rounds], [first.groups], [first.advance]
    counts_rounds = "rounds" in format.options and not (format.meets_all or first.games_each)
    if Open.ROUNDS in left_open and counts_rounds:
        usual = format.length(first, count)
        # Not even a departure sends entrants to the finals on fewer.
        fewest = min(FEWEST_ROUNDS, usual, count - 1) if strict or later else 1
        rounds = [*range(max(1, fewest), max(usual, min(MOST_ROUNDS, count - 2)) + 1)]
    if Open.GROUPS in left_open and "groups" in format.options and (later or not strict):
        some = (1, 2, 3, 4, *(count // size for size in GROUP_SIZES))
        groups += [each for each in some if 1 <= each <= RANGES["groups"][1]]
    if Open.CUT in left_open and first.advance:
        cuts += [1, 2, 4, 8]
    for length, group_count, cut in product(rounds, groups, cuts):
        plan = replace(first, rounds=length, advance=cut)
        if group_count != first.groups:
            apart = first.clubs_apart and group_count > 1
            plan = replace(
                plan, rounds=None, groups=group_count, advance_extra=0, clubs_apart=apart
            )
            if not later and group_count > 1:
                yield from ((replace(plan, advance=each), Plan("knockout")) for each in (1, 2))
                continue
        lacks_semi_finals = later and later[0].third_place and 0 < _through(plan) < 4
        if not (strict and lacks_semi_finals and plan != first):
            yield (plan, *later)


def _tables_for(plans: Plans, day: Day) -> int | None:
    def is_enough(tables: int) -> bool:
        proposal = measure(plans, replace(day, tables=tables))
        return bool(proposal and proposal.fits)

    more = range((day.tables or day.entrants) + 1, day.entrants // 2 * day.boards + 1)
    at = bisect_left(more, True, key=is_enough)
    return more[at] if at < len(more) else None
