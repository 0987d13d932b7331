from itertools import accumulate, pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tournaments.engine.prizes import WHOLE, Offer, award


def awarded(offers, rankings, pot, one_each=False):
    return award(offers, rankings, pot, one_each=one_each, chance=Random(9))


@given(
    ties=st.lists(st.integers(1, 7), min_size=1, max_size=12),
    cuts=st.lists(st.integers(0, WHOLE), max_size=8),
    amounts=st.lists(st.integers(0, 5000), max_size=4),
    rest=st.integers(0, 10**9),
    one_each=st.booleans(),
)
def test_the_money_adds_up_to_the_pot_whatever_the_ties(ties, cuts, amounts, rest, one_each):
    shares = [b - a for a, b in pairwise([0, *sorted(cuts), WHOLE])]
    # Enough others for every prize to find a winner.
    levels = [list(map(str, range(a, b))) for a, b in pairwise(accumulate([0, *ties, *[1] * 20]))]
    offers = [Offer("", place, share=share) for place, share in enumerate(shares, 1)]
    offers += [Offer("veterans", place, amount=cents) for place, cents in enumerate(amounts, 1)]
    awards = awarded(offers, {"": levels, "veterans": levels}, rest + sum(amounts), one_each)
    assert sum(each.cents for each in awards) == rest + sum(amounts)
    for each in awards:
        level = [
            other.cents
            for other in awards
            if (other.category, other.place) == (each.category, each.place)
        ]
        assert max(level) - min(level) <= 1
    assert not one_each or len({each.entrant for each in awards}) == len(awards)


def test_a_shared_place_splits_the_places_that_it_covers():
    offers = [Offer("", 1, "Cup", share=5000), Offer("", 2, share=3000), Offer("", 3, share=2000)]
    awards = awarded(offers, {"": [["A", "B"], ["C", "D"], ["E"]]}, 10_000)
    assert [(a.entrant, a.cents, a.things) for a in awards] == [
        ("A", 4000, ("Cup",)), ("B", 4000, ("Cup",)), ("C", 1000, ()), ("D", 1000, ()),
    ]  # fmt: skip


def test_with_one_prize_each_a_categorys_passes_down():
    offers = [Offer("women", 1, amount=10), Offer("", 1, amount=50)]
    rankings = {"": [["A"], ["B"], ["C"]], "women": [["A"], ["C"]]}
    assert [a.entrant for a in awarded(offers, rankings, 60)] == ["A", "A"]
    assert [a.entrant for a in awarded(offers, rankings, 60, one_each=True)] == ["A", "C"]
