"""Line charts, laid out for `parts/chart.html` to draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 340, 190
LEFT, RIGHT, TOP, BOTTOM = 48, 10, 12, 28
MOST_POINTS = 120


@dataclass(frozen=True)
class Chart:
    # Says in words what the picture shows.
    title: str
    # Each line's name and its points.
    lines: list[tuple[str, str]]
    # Each level's height and label.
    levels: list[tuple[int, int]]
    first: str
    last: str


def line_chart(
    title: str,
    series: Sequence[tuple[str, Sequence[int]]],
    ends: tuple[object, object],
    *,
    include: Sequence[int] = (),
    downwards: bool = False,
) -> Chart:
    """All series have the same length, of two or more. `include` are levels to show in any case."""
    values = [value for _name, line in series for value in line]
    low, high = min(*values, *include), max(*values, *include)

    def height(value: int) -> int:
        share = (value - low) / (high - low) if high > low else 0.5
        return round(TOP + (share if downwards else 1 - share) * (HEIGHT - TOP - BOTTOM))

    steps = len(series[0][1]) - 1
    drawn = sorted({*range(0, steps, steps // MOST_POINTS + 1), steps})
    across = {at: round(LEFT + at / steps * (WIDTH - LEFT - RIGHT)) for at in drawn}
    lines = [
        (name, " ".join(f"{x},{height(line[at])}" for at, x in across.items()))
        for name, line in series
    ]
    levels = [(height(value), value) for value in sorted(set(include or (low, high)))]
    return Chart(title, lines, levels, str(ends[0]), str(ends[1]))
