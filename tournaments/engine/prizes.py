"""Who gets which prize. Money is in whole cents, and none is made or lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

WHOLE = 10_000
# Entrants who share a place, the best first.
Ranking = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Offer:
    category: str
    place: int
    thing: str = ""
    amount: int = 0
    # In hundredths of a percent, of what the amounts leave of the pot.
    share: int = 0


@dataclass(frozen=True)
class Award:
    category: str
    place: int
    entrant: str
    cents: int
    # Things cannot be split: those who share a place are all told of all of them.
    things: tuple[str, ...]
    shared: bool


def worth(offers: Sequence[Offer], pot: int) -> list[int]:
    """Each offer's money. Odd cents go to the largest remainders."""
    rest = max(0, pot - sum(offer.amount for offer in offers))
    parts = [divmod(rest * offer.share, WHOLE) for offer in offers]
    odd = sum(remainder for _cents, remainder in parts) // WHOLE
    rounded_up = set(sorted(range(len(offers)), key=lambda at: -parts[at][1])[:odd])
    return [offer.amount + parts[at][0] + (at in rounded_up) for at, offer in enumerate(offers)]


def award(
    offers: Sequence[Offer],
    rankings: Mapping[str, Ranking],
    pot: int,
    *,
    one_each: bool,
    chance: Random,
) -> list[Award]:
    """The whole field first, then each category in the order of its offers.

    Those who share a place split the money of all the places that they cover, and odd cents go by
    lot. With `one_each`, who has a prize is passed over in later categories.
    """
    prizes = {
        (o.category, o.place): (o.thing, cents)
        for o, cents in zip(offers, worth(offers, pot), strict=True)
    }
    awards: list[Award] = []
    for category in dict.fromkeys(["", *(offer.category for offer in offers)]):
        passed_over = {each.entrant for each in awards} if one_each else set()
        place = 1
        for level in rankings.get(category, ()):
            tied = [entrant for entrant in level if entrant not in passed_over]
            covered = (prizes.get((category, at)) for at in range(place, place + len(tied)))
            if won := [prize for prize in covered if prize]:
                each, odd = divmod(sum(cents for _thing, cents in won), len(tied))
                lucky = set(chance.sample(tied, odd))
                things = tuple(thing for thing, _cents in won if thing)
                awards += [
                    Award(category, place, e, each + (e in lucky), things, len(tied) > 1)
                    for e in tied
                ]
            place += len(tied)
    return awards
