"""What to call the sides and seats of a game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.engine.notes import Refused
from scoring.engine.rules import Rules
from scoring.models import Game, Seat
from scoring.names import joined_names
from scoring.queries.sheet import rules_of
from scoring.wording import refusing

# The pad's scripts use the pattern too.
BETWEEN_PARTNERS = re.compile(r"\s*[/&+,]\s*|\s+(?:y|e|and|con)\s+")


@dataclass(frozen=True)
class Lineup:
    sides: tuple[str, ...]
    seats: tuple[str, ...]


def usual_names(sides: int, partners: bool = True) -> tuple[str, ...]:
    """For a table that has given none."""
    if partners and sides == 2:
        return pgettext("side", "Us"), pgettext("side", "Them")
    return tuple(_("Player %(number)s") % {"number": side} for side in range(1, sides + 1))


def name_sides(game: Game, seats: Sequence[Seat]) -> tuple[str, ...]:
    """By their players, or with no club as the table has called them."""
    count = len(game.totals)
    if not game.club_id:
        usual = usual_names(count, game.rules["partners"])
        return tuple(given or name for given, name in zip_longest(game.side_names, usual))
    return tuple(
        " / ".join(seat.player.short_name for seat in seats if seat.side == side)
        or _("Side %(number)s") % {"number": side}
        for side in range(1, count + 1)
    )


def players_named(side: str, rules: Rules) -> list[str]:
    """“Ana y Luis” are two partners. Empty if the side's name is not that of its players."""
    if not rules.partners:
        return [side]
    players = BETWEEN_PARTNERS.split(side)
    return players if len(players) == rules.players // rules.sides and all(players) else []


def seats_of(game: Game) -> list[Seat]:
    return list(game.seats.select_related("player")) if game.club_id else []


def lineup_of(game: Game, rules: Rules, side_names: Sequence[str] = ()) -> Lineup:
    return name_table(game, rules, seats_of(game), side_names)


def name_table(
    game: Game, rules: Rules, seats: Sequence[Seat], side_names: Sequence[str] = ()
) -> Lineup:
    sides = tuple(_marks_first(name, seats) for name in side_names) or name_sides(game, seats)
    names = {seat.number: seat.player.short_name for seat in seats}
    for side, name in enumerate(sides, 1):
        if not game.club_id:
            names.update(zip(rules.seats_of(side), players_named(name, rules), strict=False))
        for place, seat in enumerate(rules.seats_of(side), 1):
            names.setdefault(seat, f"{name} {place}" if rules.partners else name)
    return Lineup(sides, tuple(names[seat] for seat in sorted(names)))


def _marks_first(side: str, seats: Sequence[Seat]) -> str:
    """The pad cuts a long name short, and would cut off what tells namesakes apart."""
    short = {seat.player.name: seat.player.short_name for seat in seats if seat.player.shared_name}
    return joined_names(short.get(name, name) for name in side.split(" / "))


@contextmanager
def refusing_by_name(game: Game) -> Iterator[None]:
    """Words the engine's refusals. The names are read only when there is one."""
    try:
        yield
    except Refused:
        lineup = lineup_of(game, rules_of(game))
        with refusing(sides=lineup.sides, seats=lineup.seats):
            raise
