"""Points for places, added up over several events."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple


class Placing(NamedTuple):
    """One player's place in one event."""

    player: str
    event: str
    place: int
    weight: Decimal = Decimal(1)
    # Their entrant's, in that event.
    categories: tuple[str, ...] = ()
    club: str = ""


class Earned(NamedTuple):
    placing: Placing
    points: Decimal
    # If not, it is outside their best.
    counts: bool

    @property
    def unweighted(self) -> Decimal:
        return self.points / self.placing.weight


@dataclass(frozen=True)
class Total:
    player: str
    # In the order of the events.
    results: tuple[Earned, ...]

    @property
    def points(self) -> Decimal:
        return sum((each.points for each in self.results if each.counts), Decimal(0))


def totals(placings: Iterable[Placing], awards: Sequence[int], best: int | None) -> list[Total]:
    """Those who share a place each get its points. One who played for two entrants of an event
    has the better place. Of results worth the same, the later is dropped."""

    def worth(placing: Placing) -> Decimal:
        return sum(awards[placing.place - 1 : placing.place]) * placing.weight

    events: dict[str, dict[str, Placing]] = defaultdict(dict)
    for placing in placings:
        either = placing, events[placing.player].get(placing.event, placing)
        events[placing.player][placing.event] = max(either, key=lambda p: (worth(p), -p.place))
    found = []
    for player, theirs in events.items():
        counted = sorted(theirs.values(), key=worth, reverse=True)[:best]
        results = (Earned(each, worth(each), each in counted) for each in theirs.values())
        found.append(Total(player, tuple(results)))
    return found


def plain(points: Decimal | float) -> float:
    """For JSON and spreadsheets, which should not show 10 as 10.0."""
    return int(points) if points == int(points) else float(points)
