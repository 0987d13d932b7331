"""A rating for individuals from games in partnership: Weng and Lin's, by openskill."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
# On the scale shown, a newcomer has 1500.
SCALE, OFFSET = 40, 500
# The uncertainty falls to this after about twenty games.
SETTLED_SIGMA = 6.0

Game = tuple[Sequence[Sequence[str]], int | None]


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def points(self) -> int:
        return round(OFFSET + SCALE * self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


@dataclass(frozen=True)
class Ratings:
    now: dict[str, Rating] = field(default_factory=dict)
    # Each player's points after each of their games.
    history: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def of(self, player: str) -> Rating:
        return self.now.get(player) or Rating()


def rate(games: Iterable[Game], earlier: Ratings | None = None) -> Ratings:
    """Each game is its sides and the winner's number, in the order of play.

    Margins do not count.
    """
    earlier = earlier or Ratings()
    now = defaultdict(Rating, earlier.now)
    history: dict[str, array[int]] = defaultdict(lambda: array("i"))
    history.update({player: array("i", line) for player, line in earlier.history.items()})
    for sides, winner in games:
        teams = [[MODEL.rating(now[p].mu, now[p].sigma) for p in side] for side in sides]
        ranks = [float(side != winner) for side in range(1, len(sides) + 1)]
        for side, team in zip(sides, MODEL.rate(teams, ranks), strict=True):
            for player, rated in zip(side, team, strict=True):
                now[player] = Rating(rated.mu, rated.sigma)
                history[player].append(now[player].points)
    return Ratings(dict(now), dict(history))
