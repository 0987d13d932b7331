from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine.tiles import can_hold, full_set, heaviest


def every_deal(highest, players, most_tiles):
    """All sums that can be left, by giving each tile in turn to every player and to nobody."""
    deals = {((0, 0),) * players}
    for tile in full_set(highest):
        for deal in list(deals):
            for seat, (pips, count) in enumerate(deal):
                if count < most_tiles:
                    more = (pips + sum(tile), count + 1)
                    deals.add(tuple(sorted((*deal[:seat], more, *deal[seat + 1 :]))))
    return {tuple(pips for pips, _ in deal) for deal in deals if all(count for _, count in deal)}


def test_the_sets_have_their_known_tiles_and_pips():
    assert (len(full_set(9)), heaviest(9, 55)) == (55, 495)
    assert (len(full_set(6)), heaviest(6, 28)) == (28, 168)
    assert (heaviest(9, 10), heaviest(9, 20)) == (152, 270)


@pytest.mark.parametrize(
    ("highest", "players", "most_tiles"),
    [(3, 4, 2), (3, 3, 8), (4, 4, 2), (4, 3, 3), (6, 3, 2), (6, 2, 7), (9, 2, 3), (9, 1, 10)],
)
def test_agrees_with_trying_every_deal(highest, players, most_tiles):
    possible = every_deal(highest, players, most_tiles)
    candidates = combinations_with_replacement(range(heaviest(highest, most_tiles) + 2), players)
    assert {sums for sums in candidates if can_hold(highest, sums, most_tiles)} == possible


@given(st.permutations(full_set(9)), st.lists(st.integers(1, 10), min_size=4, max_size=4))
def test_any_real_holdings_are_possible(tiles, counts):
    sums = [sum(map(sum, tiles[seat * 10 :][:count])) for seat, count in enumerate(counts)]
    assert can_hold(9, sums, 10)


@given(st.permutations(full_set(9)[:40]))
def test_the_forty_heaviest_tiles_are_possible_and_one_pip_more_is_not(tiles):
    sums = [sum(map(sum, tiles[seat::4])) for seat in range(4)]
    assert can_hold(9, sums, 10)
    assert not can_hold(9, [sums[0] + 1, *sums[1:]], 10)


def test_light_hands_run_out_of_tiles_whatever_the_heavy_ones_hold():
    answers = Counter(
        (light, can_hold(9, [*light, heavy], 10))
        for light, heavy in product([(1, 1, 90), (2, 2, 2), (1, 2, 2)], range(3, 153))
    )
    assert answers == {((1, 1, 90), False): 150, ((2, 2, 2), False): 150, ((1, 2, 2), True): 150}
