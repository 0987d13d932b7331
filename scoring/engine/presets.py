"""Named sets of rules. The first three are exact, the last two follow published rules, and the
others are starting points."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from scoring.engine.rules import Bonus, Rules

_CUBAN = Rules()
_DOUBLE_SIX = Rules(
    preset="double-six",
    set=6,
    tiles=7,
    draw=True,
    target=100,
    count="all",
    tranque="lowest-side",
    tie="opener",
    opening="rotation",
)
_LIGHTEST_PLAYER = replace(_DOUBLE_SIX, tranque="lowest-player", opening="winner")
_ALL = (
    _CUBAN,
    _DOUBLE_SIX,
    replace(_DOUBLE_SIX, preset="double-six-solo", partners=False, count="opponents"),
    replace(
        _DOUBLE_SIX,
        preset="dominican",
        target=200,
        tranque="closer-vs-next",
        tie="closer",
        opening="winner",
        bonuses=(Bonus("capicua", 25), Bonus("pase-corrido", 25), Bonus("salida", 25)),
    ),
    replace(
        _DOUBLE_SIX,
        preset="puerto-rican",
        target=500,
        tie="void",
        opening="winner",
        premiums=(100, 75, 50, 25),
        bonuses=(Bonus("capicua", 100), Bonus("chuchazo", 100)),
    ),
    replace(_DOUBLE_SIX, preset="venezuelan", count="opponents", tie="void"),
    replace(_DOUBLE_SIX, preset="spanish", target=300, tie="void"),
    replace(
        _LIGHTEST_PLAYER,
        preset="cuban-east",
        target=20,
        pays="tens",
        tie="opening-side",
        bonuses=(Bonus("capicua", multiplier=2), Bonus("primer-pase", 2)),
    ),
    replace(_LIGHTEST_PLAYER, preset="jamaican", target=6, pays="one", in_a_row=True, tie="void"),
)

PRESETS: Mapping[str, Rules] = MappingProxyType({rules.preset: rules for rules in _ALL})
