import datetime
from collections import Counter
from itertools import combinations, islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.engine.calendar import nights, places
from tournaments.engine.formats.round_robin import home_and_away


def named(count, letter="t"):
    return [f"{letter}{number}" for number in range(count)]


def whereabouts(team, rounds):
    return "".join("HA"[pair.index(team)] for pairs in rounds for pair in pairs if team in pair)


@pytest.mark.parametrize("count", range(2, 31))
def test_home_and_away_take_turns(count):
    teams = named(count)
    for legs in (1, 2, 3, 4):
        rounds = home_and_away(teams, legs)
        played = Counter(pair for pairs in rounds for pair in pairs)
        assert len(rounds) == legs * (count - 1 + count % 2)
        assert all(len({t for pair in pairs for t in pair}) == count // 2 * 2 for pairs in rounds)
        for one, other in combinations(teams, 2):
            assert sorted([played[one, other], played[other, one]]) == [legs // 2, (legs + 1) // 2]
        seasons = [whereabouts(team, rounds) for team in teams]
        assert not any("HHH" in each or "AAA" in each for each in seasons)
        assert all(abs(each.count("H") - each.count("A")) <= 1 for each in seasons)
        # De Werra's bounds for the times that a team stays at home, or away.
        repeats = sum(a == b for each in seasons for a, b in pairwise(each))
        least = {1: 0, 2: count} if count % 2 else {1: count - 2, 2: 3 * count - 6}
        assert repeats == least.get(legs, repeats)
        if count > 2:
            assert all(
                {*map(frozenset, a)}.isdisjoint(map(frozenset, b)) for a, b in pairwise(rounds)
            )


def clashes(divisions, venues, legs):
    ordered = places(divisions, venues, [legs] * len(divisions))
    assert list(map(sorted, ordered)) == list(map(sorted, divisions))
    at_home = Counter(
        (number, venues.get(home, home))
        for teams in ordered
        for number, pairs in enumerate(home_and_away(teams, legs))
        for home, _away in pairs
    )
    return sum(count - 1 for count in at_home.values())


@settings(max_examples=150)
@given(st.integers(4, 20), st.integers(1, 3), st.integers(1, 2), st.data())
def test_two_teams_of_one_venue_are_never_at_home_together(count, divisions, legs, data):
    fields = [named(count, letter) for letter in "abc"[:divisions]]
    shuffled = data.draw(st.permutations([team for teams in fields for team in teams]))
    # Of an odd count, each division has one team that no other can take turns with.
    shared = data.draw(st.integers(0, (len(shuffled) - divisions * (count % 2)) // 2))
    venues = {team: f"bar {at // 2}" for at, team in enumerate(shuffled[: 2 * shared])}
    assert clashes(fields, venues, legs) == 0


def test_three_teams_of_one_venue_clash_as_little_as_they_can():
    # Three teams have 15 matches at home, in ten rounds.
    assert clashes([named(6)], dict.fromkeys(named(3), "bar"), 2) == 5


@given(
    st.dates(max_value=datetime.date(2100, 1, 1)), st.integers(0, 6), st.sets(st.integers(0, 60))
)
def test_nights_are_every_week_but_for_the_days_off(first, weekday, off):
    days = [first + datetime.timedelta(days=n) for n in range(400)]
    days_off = {days[n] for n in off}
    expected = [day for day in days if day.weekday() == weekday and day not in days_off]
    assert list(islice(nights(first, weekday, days_off), 38)) == expected[:38]
