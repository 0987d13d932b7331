"""Individuals change partner each round, and each keeps their own record."""

from tournaments.engine.draw import Format, gettext_noop
from tournaments.engine.formats.rotating import limits, rounds

FORMAT = Format(
    name="rotating",
    label=gettext_noop("Rotating partners"),
    length=limits.length,
    exhausted=rounds.exhausted,
    draw=rounds.draw,
    options=("rounds", "games_each", "pairing", "partners"),
    check=limits.check,
    waits=limits.waits,
    pause=limits.pause,
    resized=limits.resized,
    side_size=2,
    redraws=True,
)
