"""The formats by name. All that the rest of the program knows of one is its `Format`."""

from tournaments.engine.draw import Format
from tournaments.engine.formats import double_elimination, knockout, rotating, round_robin, swiss
from tournaments.engine.plan import Plan

FORMATS: dict[str, Format] = {}


def register(*formats: Format) -> None:
    FORMATS.update((format.name, format) for format in formats)


def format_of(plan: Plan) -> Format:
    return FORMATS[plan.format]


register(
    round_robin.FORMAT, swiss.FORMAT, rotating.FORMAT, knockout.FORMAT, double_elimination.FORMAT
)
