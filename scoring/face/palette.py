"""The colours that pages take from a club's own, each moved only as far as reading it needs."""

from collections.abc import Sequence
from typing import NamedTuple

USUAL_COLOUR = "#14624a"
WHITE, BLACK = "#ffffff", "#000000"
# As in static/site.css.
INK, GOLD, LIGHT_CARD, DARK_CARD = "#26201a", "#f0c04a", "#fffdf7", "#27231d"
LIGHT_GROUNDS, DARK_GROUNDS = ("#f7f1e3", "#fbeec6"), (DARK_CARD, "#453818")
# WCAG's level AA, for text of any size.
READABLE = 4.5
STEPS = 50


class Palette(NamedTuple):
    brand: str
    on_brand: str
    gold_on_brand: str
    accent: str
    tint: str
    dark_accent: str
    dark_tint: str


def palette_of(colour: str) -> Palette:
    """`colour` is `#rrggbb`, or empty for the usual green."""
    colour = colour or USUAL_COLOUR
    on_brand = INK if contrast(colour, INK) >= READABLE else WHITE
    brand = _readable(colour, BLACK, [on_brand])
    tint, dark_tint = _mixed(LIGHT_CARD, colour, 0.1), _mixed(DARK_CARD, colour, 0.1)
    return Palette(
        brand=brand,
        on_brand=on_brand,
        gold_on_brand=GOLD if contrast(brand, GOLD) >= 3 else on_brand,
        accent=_readable(colour, BLACK, [*LIGHT_GROUNDS, tint]),
        tint=tint,
        dark_accent=_readable(colour, WHITE, [*DARK_GROUNDS, dark_tint]),
        dark_tint=dark_tint,
    )


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(_luminance(colour) + 0.05 for colour in (one, other))
    return lighter / darker


def _readable(colour: str, towards: str, against: Sequence[str]) -> str:
    shades = (_mixed(colour, towards, step / STEPS) for step in range(STEPS + 1))
    return next(s for s in shades if all(contrast(s, each) >= READABLE for each in against))


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def _luminance(colour: str) -> float:
    shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
