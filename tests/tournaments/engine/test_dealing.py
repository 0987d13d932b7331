"""Club mates in different groups, against every other way to deal the same laps."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

from tests.tournaments.playing import ids, stage
from tournaments.engine.dealing import deal
from tournaments.engine.draw import snake


def dealt(clubs, groups):
    """`clubs` has a letter for each seed, or a dot for no club."""
    field = ids(len(clubs))
    facts = stage("round-robin", len(clubs), groups=groups, clubs_apart=True)
    known = {entrant: club for entrant, club in zip(field, clubs, strict=True) if club != "."}
    return deal(replace(facts, clubs=known), field)


def is_even(groups, clubs):
    held = [Counter(clubs[int(entrant) - 1] for entrant in group) for group in groups]
    counts = ([each[club] for each in held] for club in set(clubs) - {"."})
    return all(max(its) - min(its) < 2 for its in counts)


def moved(groups, usual):
    return sum(len(set(group) - set(its)) for group, its in zip(groups, usual, strict=True))


def fewest_moves(clubs, count):
    usual = snake(ids(len(clubs)), count)
    laps = [ids(len(clubs))[at : at + count] for at in range(0, len(clubs), count)]
    takers = [[n for n, group in enumerate(usual) if lap < len(group)] for lap in range(len(laps))]
    moves = []
    for orders in product(*map(permutations, laps)):
        groups = [[] for _ in usual]
        for numbers, order in zip(takers, orders, strict=True):
            for number, entrant in zip(numbers, order, strict=True):
                groups[number].append(entrant)
        if is_even(groups, clubs):
            moves.append(moved(groups, usual))
    return min(moves)


def test_the_lower_seed_makes_way():
    assert dealt("a..a....", 2) == (("1", "3", "5", "8"), ("2", "4", "6", "7"))


def test_clubs_are_spread_evenly_and_each_group_keeps_its_size_and_a_seed_of_each_lap():
    rng = Random(3)
    for _case in range(300):
        count = rng.randint(2, 9)
        clubs = rng.choices(".abcdefg"[: rng.randint(2, 8)], k=rng.randint(0, 60))
        groups, usual = dealt(clubs, count), snake(ids(len(clubs)), count)
        assert is_even(groups, clubs)
        assert sorted(e for group in groups for e in group) == sorted(ids(len(clubs)))
        laps = [[(int(entrant) - 1) // count for entrant in group] for group in groups]
        assert laps == [list(range(len(group))) for group in usual]


def test_hardly_more_are_moved_than_must_be():
    rng, beyond = Random(4), Counter()
    for _case in range(200):
        count = rng.randint(2, 3)
        clubs = rng.choices(".abcd", k=rng.randint(2 * count, 10))
        least = fewest_moves(clubs, count)
        moves = moved(dealt(clubs, count), snake(ids(len(clubs)), count))
        assert moves == least or least > 2
        beyond[moves - least] += 1
    assert beyond[0] >= 190, beyond
