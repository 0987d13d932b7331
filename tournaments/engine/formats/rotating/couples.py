"""Two weighted matchings: of players into couples, and of couples into tables."""

from collections.abc import Sequence

from tournaments.engine.formats.matching import Cost, cheapest_pairs
from tournaments.engine.formats.rotating.history import Couple, History, Table

# Flipping these bits of a place gives the place of its partner at the same table.
MATE = {"1-4": 3, "1-3": 2}


def partner_cost(history: History, order: Sequence[int], partners: str) -> Cost:
    """A repeat outweighs all else; then, how far each is from the partner that their place has."""
    mate, repeat = MATE[partners], len(order) ** 3

    def cost(upper: int, lower: int) -> int:
        astray = (upper - (lower ^ mate)) ** 2 + (lower - (upper ^ mate)) ** 2
        return history.partnered(order[upper], order[lower]) * repeat + astray

    return cost


def choose_partners(history: History, order: Sequence[int], partners: str) -> list[Couple]:
    cost = partner_cost(history, order, partners)
    pairs = cheapest_pairs(len(order), cost, far=lambda gap: 2 * (gap - MATE[partners]) ** 2)
    return [(order[upper], order[lower]) for upper, lower in pairs]


def choose_tables(history: History, order: Sequence[int], couples: Sequence[Couple]) -> list[Table]:
    """The fewest repeated opponents that these couples allow; then, near places meet."""
    place = {player: index for index, player in enumerate(order)}
    ranked = sorted(couples, key=lambda couple: place[couple[0]] + place[couple[1]])
    repeat = len(ranked) ** 3

    def cost(upper: int, lower: int) -> int:
        return history.opposed(ranked[upper], ranked[lower]) * repeat + (lower - upper) ** 2

    pairs = cheapest_pairs(len(ranked), cost, far=lambda gap: gap**2)
    return [(ranked[upper], ranked[lower]) for upper, lower in pairs]
