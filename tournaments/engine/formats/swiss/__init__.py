"""Those with like records meet, and nobody meets twice."""

from tournaments.engine.draw import Format, gettext_noop
from tournaments.engine.facts import Pause
from tournaments.engine.formats.swiss import rounds

FORMAT = Format(
    name="swiss",
    label=gettext_noop("Swiss"),
    length=rounds.length,
    exhausted=rounds.exhausted,
    draw=rounds.draw,
    options=("rounds", "clubs_apart"),
    check=rounds.check,
    pause=lambda plan: Pause.BYE,
    criteria=("wins", "buchholz_adjusted", "effectiveness", "points_for", "head_to_head"),
    can_annul=True,
    redraws=True,
)
