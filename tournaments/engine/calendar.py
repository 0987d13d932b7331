"""A league's nights, and which team takes which place in the schedule so that venues are free."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import date, timedelta
from functools import partial, reduce
from itertools import count
from operator import or_
from random import Random

from tournaments.engine.formats.round_robin import home_and_away

WEEK = timedelta(days=7)
# The search for places gives its best after trying so many.
MOST_TRIES = 2000
NOISE = 0.03
# A venue with more teams than this is a hall, where no order helps.
MOST_SHARING = 4


def nights(first: date, weekday: int, days_off: Collection[date] = ()) -> Iterator[date]:
    """Without end. Monday is 0."""
    start = first + timedelta(days=(weekday - first.weekday()) % 7)
    return (night for weeks in count() if (night := start + weeks * WEEK) not in days_off)


def home_rounds(teams: int, legs: int) -> list[int]:
    """For each place in a schedule, a bit for each round in which it is at home."""
    rounds = [0] * teams
    for number, pairs in enumerate(home_and_away([str(place) for place in range(teams)], legs)):
        for home, _away in pairs:
            rounds[int(home)] |= 1 << number
    return rounds


def places(
    divisions: Sequence[Sequence[str]], venues: Mapping[str, str], legs: Sequence[int]
) -> list[list[str]]:
    """Each division in the order that gives the fewest nights with two teams at one venue.

    All play their nth round on the same night. Again and again, a team that clashes changes places
    with whichever of its division suits best; now and then with any, to get out of a dead end.
    """
    order, chance = [list(teams) for teams in divisions], Random(0)
    division = {team: teams for teams in order for team in teams}
    at_home: dict[str, int] = {}
    for teams, its in zip(order, legs, strict=True):
        at_home.update(zip(teams, home_rounds(len(teams), its), strict=True))
    sharing: dict[str, list[str]] = defaultdict(list)
    for team in filter(venues.get, division):
        sharing[venues[team]].append(team)
    sharing = {venue: teams for venue, teams in sharing.items() if len(teams) <= MOST_SHARING}

    def clashes(*teams: str) -> int:
        """At their venues."""
        found = 0
        for venue in {venues.get(team, "") for team in teams}:
            rounds = [at_home[team] for team in sharing.get(venue, ())]
            found += sum(map(int.bit_count, rounds)) - reduce(or_, rounds, 0).bit_count()
        return found

    def swap(one: str, other: str) -> int:
        """Answers how many more clashes that makes."""
        before, teams = clashes(one, other), division[one]
        here, there = teams.index(one), teams.index(other)
        teams[here], teams[there] = other, one
        at_home[one], at_home[other] = at_home[other], at_home[one]
        return clashes(one, other) - before

    def cost(one: str, other: str) -> int:
        more = swap(one, other)
        swap(one, other)
        return more

    best, fewest = deepcopy(order), (now := clashes(*division))
    for _try in range(MOST_TRIES):
        if not fewest:
            break
        team = chance.choice([each for each in division if clashes(each)])
        others = chance.sample(division[team], len(division[team]))
        others.remove(team)
        other = others[0] if chance.random() < NOISE else min(others, key=partial(cost, team))
        if (now := now + swap(team, other)) < fewest:
            best, fewest = deepcopy(order), now
    return best
