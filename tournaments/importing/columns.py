"""What each column holds, guessed from a Spanish or English header."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from scoring.sheets.table import Row, Table
from tournaments.importing.game_columns import game_roles
from tournaments.importing.headings import CLUB, NOT_A_NAME, PAIR, PERSON, tokens

GAME_ROLES = {
    "date": _("Date"),
    "a1": _("First side: a player"),
    "a2": _("First side: the partner"),
    "b1": _("Second side: a player"),
    "b2": _("Second side: the partner"),
    "c1": _("A third player, playing alone"),
    "d1": _("A fourth player, playing alone"),
    "side_a": _("First side: both players"),
    "side_b": _("Second side: both players"),
    "score_a": _("Points of the first side"),
    "score_b": _("Points of the second side"),
    "score_c": _("Points of the third player"),
    "score_d": _("Points of the fourth player"),
    "winner": _("Who won, to check the score"),
    "result": _("Both scores, as 200-143"),
    "target": _("Target"),
    "timed": _("By the clock"),
}
PLAYER_ROLES = {"name": _("Name"), "surname": _("Surname"), "nickname": _("Nickname")}
ENTRANT_ROLES = {
    "entrant": _("Name"),
    "surname": _("Surname"),
    "player": _("A player"),
    "club": _("Club"),
}
SCORES = {"score_a", "score_b", "score_c", "score_d", "result"}
HEADER_WITHIN = 30


NAME_HEADERS = {
    "name": "nombre|nombres|name|names|jugador|jugadores|jugadora|player|players|"
    "socio|socios|miembro|member|participante|nombre completo|full name|first name|"
    "nombre y apellidos?|nombre del jugador|player name",
    "surname": "apellidos?|surname|last name|family name",
    "nickname": "apodo|alias|mote|sobrenombre|nick ?name|nick",
}


@dataclass(frozen=True)
class Layout:
    # The line of the header; 0 if there is none.
    header: int
    # By column; empty for one that is not read.
    roles: tuple[str, ...]

    @property
    def kind(self) -> str:
        roles = set(self.roles)
        if roles & {"entrant", "player"}:
            return "entrants"
        if roles & set(GAME_ROLES) - {"date"}:
            return "games"
        return "players" if "name" in roles else ""


def guess(table: Table, *, entrants: bool) -> Layout:
    """Finds the header: the row that names the most columns; under a title, the later of two."""
    best, most = Layout(0, ()), (False, 0)
    for index, row in enumerate(table.rows[:HEADER_WITHIN]):
        below = table.rows[index + 1 : index + 21]
        roles = _entrant_roles(row) if entrants else game_roles(row, below) or _player_roles(row)
        width = max([len(row.cells), *(at + 1 for at in roles)])
        layout = Layout(row.line, tuple(roles.get(at, "") for at in range(width)))
        merit = (layout.kind == "games", sum(bool(row.cell(at)) for at in roles))
        if layout.kind and (merit > most or (merit == most and index < 4 and len(roles) == 1)):
            best, most = layout, merit
    return best


def _player_roles(row: Row) -> dict[int, str]:
    found: dict[str, int] = {}
    for at, cell in enumerate(row.cells):
        for role, pattern in NAME_HEADERS.items():
            if re.fullmatch(pattern, " ".join(tokens(cell))):
                found.setdefault(role, at)
    return {at: role for role, at in found.items()}


def _entrant_roles(row: Row) -> dict[int, str]:
    roles = {}
    for at, cell in enumerate(row.cells):
        words, text = set(tokens(cell)), " ".join(tokens(cell))
        if words & NOT_A_NAME or len(words) > 4:
            continue
        is_name = words & PAIR or re.fullmatch(NAME_HEADERS["name"], text)
        if words & CLUB:
            roles[at] = "club"
        elif re.fullmatch(NAME_HEADERS["surname"], text):
            roles[at] = "surname"
        elif words & {*PERSON, "jugadores", "players"} or re.fullmatch(r"(nombre|name) \d", text):
            roles[at] = "player"
        elif is_name and "entrant" not in roles.values():
            roles[at] = "entrant"
    return roles
