"""A league's nights, and which team takes which place in the schedule so that venues are free."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import count

from tournaments.engine.formats.round_robin import home_and_away

WEEK = timedelta(days=7)
# The search for places gives its best after trying so many.
MOST_TRIES = 20_000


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

    All play their nth round on the same night. Teams that share no venue keep their order.
    """
    homes = [home_rounds(len(teams), its) for teams, its in zip(divisions, legs, strict=True)]
    division = {team: at for at, teams in enumerate(divisions) for team in teams}
    guests = Counter(venues.get(team) for team in division)
    sharing = [team for team in division if venues.get(team) and guests[venues[team]] > 1]
    # Those who share within a division have the least choice, so they go first.
    spans = Counter(venue for venue, _at in {(venues[team], division[team]) for team in sharing})
    sharing.sort(key=lambda team: (spans[venues[team]], venues[team]))
    chosen = _search([(division[team], venues[team]) for team in sharing], homes)
    taken = {(division[team], place): team for team, place in zip(sharing, chosen, strict=True)}
    ordered = []
    for at, teams in enumerate(divisions):
        free = (team for team in teams if team not in sharing)
        ordered.append([taken.get((at, place)) or next(free) for place in range(len(teams))])
    return ordered


def _search(teams: Sequence[tuple[int, str]], homes: Sequence[Sequence[int]]) -> list[int]:
    """A place for each team, given its division and venue. Depth first, the cheapest first."""
    best: list[int] = []
    fewest, tries = float("inf"), 0
    pending: list[tuple[int, list[int]]] = [(0, [])]
    while pending and fewest and (tries < MOST_TRIES or not best):
        clashes, chosen = pending.pop()
        tries += 1
        if clashes >= fewest:
            continue
        if len(chosen) == len(teams):
            best, fewest = chosen, clashes
            continue
        (division, venue), busy, taken = teams[len(chosen)], 0, set()
        for (its_division, its_venue), place in zip(teams, chosen, strict=False):
            busy |= homes[its_division][place] if its_venue == venue else 0
            taken.add((its_division, place))
        options = [
            (clashes + (rounds & busy).bit_count(), [*chosen, place])
            for place, rounds in enumerate(homes[division])
            if (division, place) not in taken
        ]
        pending += sorted(options, reverse=True)
    return best
