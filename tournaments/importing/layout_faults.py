"""Why a table cannot be read by the columns that it has."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.names import fold
from tournaments.importing.games import SCORES
from tournaments.importing.pasted import split_partners
from tournaments.importing.worksheets import Worksheet

REPEATABLE = ("", "player", "licence")


def layout_fault(sheet: Worksheet, teams: Collection[str]) -> str:
    roles = [role for role in sheet.layout.roles if role not in REPEATABLE]
    if not sheet.kind:
        return _(
            "No header was found. Games need columns such as “Date, Player 1, Player 2, Rival 1, "
            "Rival 2, Points, Rival points”; players and entrants, one called “Name”."
        )
    if sheet.kind == "entrants":
        roles = [role for role in roles if role in ("entrant", "club", "number")]
    if len(set(roles)) < len(roles):
        return _("Two columns are marked as the same thing.")
    if sheet.kind != "games":
        return ""
    more = [side for side in "cd" if f"{side}1" in roles]
    ways = [{f"score_{side}" for side in ("a", "b", *more)}]
    if not more:
        ways += [{"result"}, {"score_loser"}, {"score_winner"}, {"score_winner", "score_loser"}]
    sides = all({f"{side}1", f"side_{side}"}.intersection(roles) for side in "ab")
    if not sides or set(SCORES).intersection(roles) not in ways:
        return _("Games need both sides and both scores.")
    return _missing_partner(sheet, teams)


def _missing_partner(sheet: Worksheet, teams: Collection[str]) -> str:
    layout = sheet.layout
    for side, other in ("ab", "ba"):
        own = layout.columns(f"{side}1", f"{side}2", f"side_{side}")
        if len(own) > 1 or len(layout.columns(f"{other}1", f"{other}2")) < 2:
            continue
        cells = {row.cell(own[0]) for row in sheet.body}
        if not any(fold(cell) in teams or len(split_partners(cell)) > 1 for cell in cells):
            alone = sheet.header.cell(own[0])
            values = {"column": shown(alone) or own[0] + 1, "missing": _partner_of(alone, sheet)}
            message = _(
                "The column of the partner of “%(column)s” is missing. "
                "Add one headed “%(missing)s”."
            )
            return message % values
    return ""


def _partner_of(heading: str, sheet: Worksheet) -> str:
    """“Rival 2” for “Rival 1”."""
    swaps = dict(zip("1234ABab", "2143BAba", strict=True))
    for found in reversed(list(re.finditer(r"[1-4]|(?<![^\W\d_])[ABab]\b", heading))):
        partner = heading[: found.start()] + swaps[found[0]] + heading[found.end() :]
        if partner not in sheet.header.cells:
            return shown(partner)
    return f"{shown(heading)} 2".strip()
