"""The criteria of a table: their names, formulas and figures, and why a row stands where it is."""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from scoring.engine.notes import Note
from tournaments.engine.standings import PROGRESS, STANDING, Row
from tournaments.wording.labels import listed


class Words(NamedTuple):
    # As it reads inside a sentence.
    name: object
    short: object
    formula: object


CRITERIA = {
    "wins": Words(
        gettext_lazy("wins"),
        pgettext_lazy("column", "Wins"),
        gettext_lazy("Matches won; a draw is half."),
    ),
    "match_points": Words(
        gettext_lazy("match points"),
        pgettext_lazy("column", "Pts"),
        gettext_lazy("Points for each match won, drawn and lost."),
    ),
    "game_points": Words(
        gettext_lazy("game points"),
        pgettext_lazy("column", "GP"),
        gettext_lazy("Points for each game won."),
    ),
    "games_won": Words(
        gettext_lazy("games won"), pgettext_lazy("column", "GW"), gettext_lazy("Games won.")
    ),
    "game_difference": Words(
        gettext_lazy("game difference"),
        pgettext_lazy("column", "GD"),
        gettext_lazy("Games won less games lost."),
    ),
    "effectiveness": Words(
        gettext_lazy("effectiveness"),
        pgettext_lazy("column", "Eff"),
        gettext_lazy("Points for less points against, each counted only up to the game's target."),
    ),
    "difference": Words(
        gettext_lazy("difference"),
        pgettext_lazy("column", "Diff"),
        gettext_lazy("Points for less points against, all counted."),
    ),
    "points_for": Words(
        gettext_lazy("points for"),
        pgettext_lazy("column", "PF"),
        gettext_lazy("The sum of the points scored."),
    ),
    "points_against": Words(
        gettext_lazy("points against"),
        pgettext_lazy("column", "PA"),
        gettext_lazy("The sum of the opponents' points; fewer is better."),
    ),
    "win_rate": Words(
        gettext_lazy("win rate"),
        pgettext_lazy("column", "Rate"),
        gettext_lazy("Wins divided by matches played."),
    ),
    "average": Words(
        gettext_lazy("average"),
        pgettext_lazy("column", "Avg"),
        gettext_lazy("Points for divided by matches played."),
    ),
    "head_to_head": Words(
        gettext_lazy("head to head"),
        pgettext_lazy("column", "H2H"),
        gettext_lazy("Wins in the matches among the tied, if they have all met."),
    ),
    "head_to_head_points": Words(
        gettext_lazy("head-to-head points"),
        pgettext_lazy("column", "H2H pts"),
        gettext_lazy("Points scored in the matches among the tied, if they have all met."),
    ),
    "buchholz": Words(
        gettext_lazy("Buchholz"),
        pgettext_lazy("column", "Buch"),
        gettext_lazy("The sum of the opponents' wins."),
    ),
    "buchholz_adjusted": Words(
        gettext_lazy("adjusted Buchholz"),
        pgettext_lazy("column", "ABu"),
        gettext_lazy(
            "The sum of the opponents' wins. A round of one's own with no game counts one's own "
            "wins. An opponent who has left counts a draw for each round after leaving."
        ),
    ),
    "pollonas": Words(
        gettext_lazy("pollonas"),
        pgettext_lazy("column", "Poll"),
        gettext_lazy("Pollonas given less received."),
    ),
}
# All that a table may have a column for.
FIGURES = {
    "played": Words("", pgettext_lazy("column", "Pld"), gettext_lazy("Matches played.")),
    "won": Words("", pgettext_lazy("column", "W"), gettext_lazy("Matches won.")),
    "drawn": Words("", pgettext_lazy("column", "D"), gettext_lazy("Matches drawn.")),
    "games_lost": Words("", pgettext_lazy("column", "GL"), gettext_lazy("Games lost.")),
    "lost": Words(
        gettext_lazy("losses"), pgettext_lazy("column", "Lost"), gettext_lazy("Matches lost.")
    ),
    **CRITERIA,
}
SIGNED = frozenset({"effectiveness", "difference", "game_difference", "pollonas"})
DECIMALS = {"win_rate": 3, "average": 1}


def figure(criterion: str, value: float | None, per_match: bool = False) -> str:
    if value is None:
        return ""
    if criterion in DECIMALS or value != int(value):
        # As on paper, halves round up. A float's own formatting would take them to the even digit.
        step = Decimal(10) ** -DECIMALS.get(criterion, 2 if per_match else 1)
        text = formats.number_format(Decimal(f"{abs(value):.9f}").quantize(step, ROUND_HALF_UP))
    else:
        text = str(abs(int(value)))
    return f"−{text}" if value < 0 else f"+{text}" if value and criterion in SIGNED else text


def place_label(row: Row) -> str:
    return str(row.place) if row.decided else "–"


def say_reason(reason: Note, per_match: bool = False) -> str:
    """One sentence on why a row stands above the next."""
    if reason.code != "ahead":
        return {
            "last": _("Last in the table."),
            "level": _("Level with the next on everything, so they share the place."),
            "same-progress": _("Has gone as far as the next, so they share the place."),
            "tie-stands": _("Level with the next after the play-off too, so the tie stands."),
            "undecided": _("Their place is not decided yet."),
            "later-stage": _("Reached a later stage than the next."),
            "other-group": _(
                "The next was in another group, and did less well for each match played."
            ),
        }[reason.code]
    by = reason.values["by"]
    if by not in CRITERIA:
        return {
            STANDING: _("The next was disqualified, or had their matches annulled."),
            PROGRESS: _("Has gone further in the bracket than the next."),
            "lot": _("Level with the next on everything; settled by lot."),
            "play-off": _("Level with the next on everything; settled by a play-off."),
        }[by]
    values = {
        "criterion": CRITERIA[by].name,
        "mine": figure(by, reason.values["mine"], per_match),
        "theirs": figure(by, reason.values["theirs"], per_match),
    }
    if not (level := reason.values["level"]):
        return _("Ahead on %(criterion)s, %(mine)s to %(theirs)s.") % values
    same = (f"{CRITERIA[c].name} ({figure(c, v, per_match)})" for c, v in level.items())
    values["level"] = listed(list(same))
    return _("Level on %(level)s; ahead on %(criterion)s, %(mine)s to %(theirs)s.") % values
