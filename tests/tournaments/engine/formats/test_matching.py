import random
from itertools import combinations

import pytest

from tournaments.engine.formats.matching import cheapest_among, cheapest_first, cheapest_pairs


def complete(count, cost):
    return {pair: cost(*pair) for pair in combinations(range(count), 2)}


@pytest.mark.parametrize("seed", range(30))
def test_near_places_alone_give_as_cheap_a_matching_as_the_complete_graph(seed):
    rng = random.Random(seed)
    count = 2 * rng.randint(0, 30)
    barred = rng.choice([0.1, 0.6, 0.9])
    costs = complete(count, lambda a, b: (b - a) ** 2 + 10**6 * (rng.random() < barred))
    pairs = cheapest_pairs(count, lambda a, b: costs[a, b], lambda distance: distance**2)
    assert sorted(place for pair in pairs for place in pair) == list(range(count))
    assert sum(map(costs.get, pairs)) == sum(map(costs.get, cheapest_among(count, costs)))


def test_the_band_widens_until_first_can_meet_last():
    def cost(upper, lower):
        return lower - upper + 1000 * (upper == 0 and lower != 99)

    assert (0, 99) in cheapest_pairs(100, cost, lambda distance: distance)


def test_a_plain_line_is_paired_without_asking_about_far_places():
    asked = []
    pairs = cheapest_pairs(200, lambda a, b: asked.append(b - a) or b - a, lambda d: d)
    assert pairs == [(place, place + 1) for place in range(0, 200, 2)]
    assert max(asked) == 8


def test_every_matching_comes_once_and_the_cheapest_first():
    rng = random.Random(1)
    costs = complete(8, lambda a, b: rng.randint(0, 20))
    found = [tuple(pairs) for pairs in cheapest_first(8, costs)]
    assert len(found) == len(set(found)) == 7 * 5 * 3
    totals = [sum(map(costs.get, pairs)) for pairs in found]
    assert totals == sorted(totals)


def test_a_difference_of_one_counts_among_huge_costs():
    costs = complete(4, lambda a, b: 2**120 - ((a, b) == (0, 2))) | {(0, 1): 0, (2, 3): 2**121}
    assert cheapest_among(4, costs) == [(0, 2), (1, 3)]


def test_costs_that_could_overflow_are_refused():
    with pytest.raises(OverflowError):
        cheapest_among(4, complete(4, lambda a, b: a * 2**125))
