"""Points as a sheet writes them."""

from collections.abc import Iterable


def score_text(points: Iterable[int]) -> str:
    """By side, as in 203–53."""
    return "–".join(map(str, points))
