"""Everyone meets everyone in their group, once a leg."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import rustworkx

from scoring.engine.notes import refusal
from tournaments.engine.draw import Draw, Format, gettext_noop, need_entrants, one_on_one
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.plan import MAX_ROUNDS, Plan

# A league's matches are all made in one go.
MAX_LEAGUE_MATCHES = 5000
MAX_LEAGUE_GAMES = 20_000

Pair = tuple[str, str]


def check(plan: Plan, count: int) -> None:
    need_entrants(count, 2)
    if count < 2 * plan.groups:
        raise refusal("too-many-groups", "groups", count=count, most=count // 2)
    if plan.rounds and plan.rounds > (most := length(replace(plan, rounds=None), count)):
        raise refusal("option-range", "rounds", least=1, most=most)
    if (rounds := length(plan, count)) > MAX_ROUNDS:
        raise refusal("too-long", "groups", rounds=rounds, most=MAX_ROUNDS)
    most = min(MAX_LEAGUE_MATCHES, MAX_LEAGUE_GAMES // (plan.games_per_match or 1))
    if plan.league and rounds * (count // 2) > most:
        raise refusal("league-too-large", "league", most=most)


def length(plan: Plan, count: int) -> int:
    largest = -(-count // plan.groups)
    return plan.rounds or (largest - 1 + largest % 2) * plan.legs


def resized(plan: Plan, count: int, rounds: int) -> Plan:
    """It gains a leg, or stops part of the way through one."""
    a_leg = length(replace(plan, legs=1, rounds=None), count)
    return replace(plan, legs=-(-rounds // a_leg), rounds=rounds if rounds % a_leg else None)


def exhausted(facts: Facts) -> bool:
    if facts.plan.rounds and facts.rounds >= facts.plan.rounds:
        return True
    owed = (pair for rounds in _owed_by_group(facts) for pairs in rounds for pair in pairs)
    return all(facts.gone.issuperset(pair) for pair in owed)


def draw(facts: Facts) -> Draw:
    """Those who left but whose results stand are still listed, for their matches are forfeits."""
    pairs = [
        pair
        for group, owed in zip(facts.groups, _owed_by_group(facts), strict=True)
        for pair in _round(owed, len(group), facts.sitting_out)
    ]
    seated = set(chain.from_iterable(pairs))
    rests = tuple((entrant, Pause.REST) for entrant in facts.present if entrant not in seated)
    return Draw(tuple(one_on_one(*pair) for pair in pairs), rests)


def schedule(entrants: Sequence[str], legs: int = 1) -> list[list[Pair]]:
    """The top two seeds meet last, and side 1 is shared out evenly."""
    return _there_and_back(_leg(entrants, lambda turn: turn % 2 == 0), legs)


def home_and_away(entrants: Sequence[str], legs: int = 1) -> list[list[Pair]]:
    """Side 1 is at home. Of n teams, n − 2 stay twice running at home or away in a leg, which is
    the least possible; of an odd count, none. Nobody does so three times."""
    # The middle's last three turns go the other way, to keep those repeats off the change of legs.
    turned = len(entrants) - 4 if len(entrants) > 4 else len(entrants)
    leg = _leg(entrants, lambda turn: (turn % 2 == 0) != (turn >= turned))
    # With four, no second leg in the order of the first avoids three in a row.
    return _there_and_back(leg, legs, order_back=(1, 0, 2) if len(entrants) == 4 else ())


def _leg(entrants: Sequence[str], middle_is_first: Callable[[int], bool]) -> list[list[Pair]]:
    """The circle method."""
    odd = len(entrants) % 2
    # With an odd count, whoever faces the middle of the circle rests.
    middle, circle = (None, list(entrants)) if odd else (entrants[0], list(entrants[1:]))
    size = len(circle)
    leg = []
    for turn in range(size):
        facing = size - 1 - turn
        pairs = []
        if middle is not None:
            pair = middle, circle[facing]
            pairs.append(pair if middle_is_first(turn) else (pair[1], pair[0]))
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(facing + step) % size], circle[(facing - step) % size]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        leg.append(pairs)
    return leg


def _there_and_back(
    leg: list[list[Pair]], legs: int, order_back: Sequence[int] = ()
) -> list[list[Pair]]:
    back = [[(second, first) for first, second in leg[at]] for at in order_back or range(len(leg))]
    return [pairs for number in range(legs) for pairs in (back if number % 2 else leg)]


def _owed_by_group(facts: Facts) -> Iterator[Iterator[list[Pair]]]:
    """Each group's rounds, less the meetings already drawn, by the program or by hand."""
    drawn = Counter(frozenset(meeting.entrants) for meeting in facts.meetings)

    def still_owed(pair: Pair) -> bool:
        key = frozenset(pair)
        if drawn[key]:
            drawn[key] -= 1
            return False
        return facts.annulled.isdisjoint(pair)

    order = home_and_away if facts.plan.league and not facts.keeps_old_order else schedule
    for group in facts.groups:
        rounds = order([entrant for entrant in group if entrant], facts.plan.legs)
        yield filter(None, (list(filter(still_owed, pairs)) for pairs in rounds))


def _round(rounds: Iterator[list[Pair]], size: int, sitting_out: frozenset[str]) -> list[Pair]:
    """The schedule's next round; where that was upset, as many meetings as fit, earliest first."""
    owed = ([pair for pair in pairs if sitting_out.isdisjoint(pair)] for pairs in rounds)
    if len(first := next(owed, [])) == size // 2:
        return first
    graph = rustworkx.PyGraph(multigraph=False)
    nodes: dict[str, int] = defaultdict(lambda: graph.add_node(None))
    # Earlier rounds come last, to replace the same meeting of a later leg.
    for urgency, pairs in enumerate(reversed([first, *owed]), 1):
        for pair in pairs:
            graph.add_edge(nodes[pair[0]], nodes[pair[1]], (urgency**2, pair))
    matching = rustworkx.max_weight_matching(graph, True, weight_fn=lambda edge: edge[0])
    return [graph.get_edge_data(*ends)[1] for ends in sorted(map(sorted, matching))]


FORMAT = Format(
    name="round-robin",
    label=gettext_noop("Round robin"),
    length=length,
    exhausted=exhausted,
    draw=draw,
    options=("legs", "groups", "league", "rounds", "advance_extra", "clubs_apart"),
    check=check,
    waits=lambda plan: False,
    any_order=lambda plan: plan.league,
    resized=resized,
    can_annul=True,
    meets_all=True,
)
