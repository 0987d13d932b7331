"""Group mates do not meet first: checked against every arrangement that the seeding allows."""

from itertools import chain, combinations, permutations, product
from random import Random

import pytest

from tournaments.engine import seeding
from tournaments.engine.formats.knockout import EMPTY, fixtures
from tournaments.engine.plan import Plan


def first_matches(count):
    """From the bracket itself: for each seed from 0, those whom it may meet in its first match."""
    sides, rivals = {}, {}
    for fixture in fixtures(Plan("knockout"), count):
        one, other = (
            [] if each == EMPTY else sides.get(each.of) or [each.of - 1] for each in fixture.sources
        )
        sides[fixture.key] = one + other
        for own, theirs in ((one, other), (other, one)):
            if len(own) == 1 and theirs:
                rivals[own[0]] = theirs
    return rivals


def mates_met(seeds, rivals, among):
    """An entrant is its group and its place."""
    return sum(seeds[seed][0] == seeds[rival][0] for seed in among for rival in rivals[seed])


def qualified(groups, direct, lucky):
    return [[(g, place) for place in range(direct + (g in lucky))] for g in range(groups)]


@pytest.mark.parametrize("direct", [1, 2, 3])
@pytest.mark.parametrize("groups", range(2, 8))
def test_the_best_of_the_rest_meet_their_own_group_first_only_if_they_must(groups, direct):
    for lucky in chain(*(combinations(range(groups), n) for n in range(1, groups + 1))):
        seeds = seeding.by_group(qualified(groups, direct, lucky), direct)
        assert sorted(seeds) == sorted(chain(*qualified(groups, direct, lucky)))
        assert [place for _, place in seeds] == sorted(place for _, place in seeds)
        rivals, extras = first_matches(len(seeds)), range(groups * direct, len(seeds))
        if met := mates_met(seeds, rivals, extras):
            tiers = [seeds[at : at + groups] for at in range(0, len(seeds), groups)]
            every = (list(chain(*orders)) for orders in product(*map(permutations, tiers)))
            assert met == min(mates_met(each, rivals, extras) for each in every), lucky


def test_a_winner_makes_way_but_keeps_a_bye_if_another_can():
    # Seed 7, the best third, would meet seed 2, the winner of its own group.
    assert seeding.by_group(qualified(3, 2, [1]), 2)[:3] == [(0, 0), (2, 0), (1, 0)]


def test_by_record_byes_go_to_the_best_and_as_few_mates_meet_first_as_can():
    rng = Random(5)
    for _case in range(150):
        count = rng.randint(2, 8)
        order = [(rng.randrange(3), rank) for rank in range(count)]
        seeds = seeding.by_record([(entrant[0], entrant) for entrant in order])
        byes, rivals = 2 ** (count - 1).bit_length() - count, first_matches(count)
        sure = [seed for seed, its in rivals.items() if len(its) == 1 and rivals[its[0]] == [seed]]
        assert (set(seeds[:byes]), set(seeds)) == (set(order[:byes]), set(order))
        if not mates_met(order, rivals, sure):
            assert seeds == order
        elif met := mates_met(seeds, rivals, sure):
            every = product(permutations(order[:byes]), permutations(order[byes:]))
            assert met == min(mates_met(a + b, rivals, sure) for a, b in every), order


def test_by_record_the_lower_seeds_change_places():
    order = list(zip("abcdcbda", "12345678", strict=True))
    assert "".join(seeding.by_record(order)) == "12345687"
