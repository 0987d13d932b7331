"""What a table agrees before it plays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scoring.engine.notes import check_choice, check_number, refusal, shown
from scoring.engine.tiles import full_set, heaviest

MAX_TARGET = 10_000
MAX_EXTRA_POINTS = 1_000
MAX_MULTIPLIER = 4
MAX_EXTRAS = 12
MAX_EXTRA_NAME = 40
LEAST_IN_TENS = 2

YES_OR_NO = (True, False)
CHOICES: Mapping[str, tuple[object, ...]] = {
    "set": (6, 9),
    "players": (2, 3, 4),
    "partners": YES_OR_NO,
    "draw": YES_OR_NO,
    "count": ("opponents", "all"),
    "tranque": ("lowest-player", "lowest-side", "closer-vs-next"),
    "tie": ("void", "opener", "closer", "opening-side"),
    "opening": ("winner", "rotation"),
    "direction": ("counterclockwise", "clockwise"),
    "double_first_hand": YES_OR_NO,
    "bonus_must_fit": YES_OR_NO,
    "pays": ("pips", "tens", "one"),
    "in_a_row": YES_OR_NO,
}
FOUL_EFFECTS = ("give", "take")
# The bonuses that are earned with the last tile.
GOING_OUT = ("capicua", "chuchazo")
# The ways of sitting: two pairs, or so many players, each alone.
TABLES = ("pairs", "2", "3", "4")


def _check_name(name: object) -> None:
    is_text = isinstance(name, str) and name.strip() and name.isprintable()
    if not is_text or len(str(name)) > MAX_EXTRA_NAME:
        raise refusal("bad-name", "name", value=shown(name), most=MAX_EXTRA_NAME)


@dataclass(frozen=True)
class Bonus:
    """Either adds `points`, or multiplies what the winner of the hand counted."""

    name: str
    points: int = 0
    multiplier: int = 1

    def __post_init__(self) -> None:
        _check_name(self.name)
        check_number(self.points, "points", 0, MAX_EXTRA_POINTS)
        check_number(self.multiplier, "multiplier", 1, MAX_MULTIPLIER)
        if (self.points > 0) == (self.multiplier > 1):
            raise refusal("points-or-multiplier", "points", extra=self.name)

    @property
    def with_last_tile(self) -> bool:
        """Earned by going out, and so after the count, not while the hand is played."""
        return self.multiplier > 1 or self.name in GOING_OUT


@dataclass(frozen=True)
class Foul:
    """`give` hands the points to every other side; `take` takes them from the offender's."""

    name: str
    points: int
    effect: str = "give"

    def __post_init__(self) -> None:
        _check_name(self.name)
        check_number(self.points, "points", 1, MAX_EXTRA_POINTS)
        check_choice(self.effect, "effect", FOUL_EFFECTS)


@dataclass(frozen=True)
class Rules:
    """The defaults are the Cuban game. `preset` only says where the values started from."""

    preset: str = "cuban"
    set: int = 9
    tiles: int = 10
    players: int = 4
    partners: bool = True
    # With fewer than four, a player who cannot play draws from the boneyard.
    draw: bool = False
    target: int = 200
    count: str = "opponents"
    tranque: str = "lowest-player"
    tie: str = "void"
    opening: str = "winner"
    direction: str = "counterclockwise"
    bonuses: tuple[Bonus, ...] = ()
    fouls: tuple[Foul, ...] = ()
    double_first_hand: bool = False
    # Added to the winner of the first hand, the second, and so on.
    premiums: tuple[int, ...] = ()
    # "No cabe": a bonus that would reach the target does not count.
    bonus_must_fit: bool = False
    # What the pips that count are worth: themselves, a point for each ten begun, or 1 in all.
    pays: str = "pips"
    # A hand won against a lead pays nothing, and sends every side back to 0.
    in_a_row: bool = False

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            check_choice(getattr(self, option), option, choices)
        check_number(self.target, "target", 1, MAX_TARGET)
        check_number(self.tiles, "tiles", 1, self.set_size // self.players)
        if self.partners and self.players != 4:
            raise refusal("pairs-need-four", "partners", players=self.players)
        for option in ("bonuses", "fouls", "premiums"):
            if len(getattr(self, option)) > MAX_EXTRAS:
                raise refusal("too-many", option, field=option, most=MAX_EXTRAS)
        for premium in self.premiums:
            check_number(premium, "premiums", 0, MAX_EXTRA_POINTS)
        for option in ("bonuses", "fouls"):
            names = [extra.name for extra in getattr(self, option)]
            if repeated := [name for name in names if names.count(name) > 1]:
                raise refusal("named-twice", option, extra=repeated[0])

    @property
    def table(self) -> str:
        return "pairs" if self.partners else str(self.players)

    def at_table(self, table: str) -> "Rules":
        """The same rules, for one of `TABLES`."""
        pairs = table == "pairs"
        return replace(self, partners=pairs, players=4 if pairs else int(table))

    @property
    def sides(self) -> int:
        return 2 if self.partners else self.players

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(1, self.players + 1))

    def side_of(self, seat: int) -> int:
        return (seat - 1) % self.sides + 1

    def seats_of(self, side: int) -> tuple[int, ...]:
        return self.seats[side - 1 :: self.sides]

    def seat_after(self, seat: int) -> int:
        return seat % self.players + 1

    def seats_to_count(self, out: int | None) -> tuple[int, ...]:
        """Whose pips a hand needs, when `out` has gone out or, with None, in a tranque."""
        if out and self.pays == "one":
            return ()
        spared = self.seats_of(self.side_of(out)) if out and self.count == "opponents" else (out,)
        return tuple(seat for seat in self.seats if seat not in spared)

    @property
    def set_size(self) -> int:
        return len(full_set(self.set))

    @property
    def drawing(self) -> bool:
        return self.draw and self.players < 4

    @property
    def asleep(self) -> int:
        """How many tiles never come into play."""
        return 0 if self.drawing else self.set_size - self.tiles * self.players

    @property
    def even_tranque(self) -> bool:
        """A blocked line has the same number at both ends, so its pips are even, as the set's."""
        return self.set == 6 and not self.asleep

    @property
    def most_tiles(self) -> int:
        """The most that one player can be left with."""
        return self.set_size - self.tiles * (self.players - 1) if self.drawing else self.tiles

    @property
    def counted_seats(self) -> int:
        """How many players' pips go to the winner of a hand."""
        return self.players - (0 if self.count == "all" else len(self.seats_of(1)))

    def worth(self, pips: int) -> int:
        """What a hand pays when so many pips count, before extras."""
        if self.pays == "tens":
            return max(LEAST_IN_TENS, -(-pips // 10))
        return 1 if self.pays == "one" else pips

    @property
    def least_points(self) -> int:
        return self.worth(0)

    @property
    def most_points(self) -> int:
        """The most that a hand can pay, before extras."""
        return self.worth(heaviest(self.set, self.most_tiles * self.counted_seats))

    @property
    def has_extras(self) -> bool:
        return bool(self.bonuses or self.fouls or self.premiums or self.double_first_hand)
