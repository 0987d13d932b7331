"""What each column holds, guessed from a Spanish or English header."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from scoring.sheets.table import Row, Table
from tournaments.importing.column import columns_of, when_roles
from tournaments.importing.dates import is_date
from tournaments.importing.game_columns import game_roles
from tournaments.importing.games import BOTH_SCORES
from tournaments.importing.people_columns import entrant_roles, player_roles

GAME_ROLES = {
    "date": _("Date"),
    "hour": _("Hour"),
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
    "score_winner": _("Points of the winners"),
    "score_loser": _("Points of the losers"),
    "winner": _("Who won, to check the score"),
    "loser": _("Who lost, to check the score"),
    "result": _("Both scores, as 200-143"),
    "target": _("Target"),
    "timed": _("By the clock"),
}
OF_A_PERSON = {
    "middle_name": _("Middle name"),
    "surname": _("Surname"),
    "surname2": _("Second surname"),
    "nickname": _("Nickname"),
    "licence": _("Licence"),
}
CLUB_ROLES = GAME_ROLES | {"name": _("Name"), **OF_A_PERSON, "home_club": _("Home club")}
ENTRANT_ROLES = {
    "entrant": _("Name"),
    "player": _("A player"),
    **OF_A_PERSON,
    "club": _("Club"),
    "number": _("Entrant's number"),
}
HEADER_WITHIN = 30
SAMPLED = 20


@dataclass(frozen=True)
class Layout:
    # The line of the header; 0 if there is none.
    header: int
    # By column; empty for one that is not read.
    roles: tuple[str, ...]

    def kind(self, *, entrants: bool) -> str:
        roles = set(self.roles)
        if entrants:
            return "entrants" if roles & {"entrant", "player", "licence"} else ""
        if roles & set(GAME_ROLES) - {"date", "hour"}:
            return "games"
        return "players" if "name" in roles else ""

    def columns(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]


def guess(table: Table, *, entrants: bool) -> Layout:
    """Finds the header: the row that names the most columns; under a title, the later of two."""
    best, most = Layout(0, ()), (False, 0)
    for index, row in enumerate(table.rows[:HEADER_WITHIN]):
        below = table.rows[index + 1 : index + 1 + SAMPLED]
        roles = entrant_roles(row) if entrants else game_roles(row, below) or player_roles(row)
        width = max([len(row.cells), *(at + 1 for at in roles)])
        layout = Layout(row.line, tuple(roles.get(at, "") for at in range(width)))
        kind = layout.kind(entrants=entrants)
        # “No” in a row of names is an answer, and must not make that row look like the header.
        named = [at for at, role in roles.items() if role not in ("", "number")]
        merit = (kind == "games", sum(bool(row.cell(at)) for at in named))
        if kind and (merit > most or (merit == most and index < 4 and len(named) == 1)):
            best, most = layout, merit
    return best


def likely_header(table: Table) -> int:
    """Where no heading is known: the first of the widest rows, unless it holds figures."""
    row = max(table.rows[:HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells)))
    figures = any(re.fullmatch(r"[0-9\W]*[0-9]", cell) or is_date(cell) for cell in row.cells)
    return 0 if figures else row.line


def by_content(table: Table, header: int) -> tuple[str, ...]:
    """What the columns would be if these were games. Only a person can say that they are."""
    below = [row for row in table.rows[: HEADER_WITHIN + SAMPLED] if row.line > header]
    columns = [column for column in columns_of(Row(0, ()), below) if column.cells]
    roles = when_roles(columns)
    rest = [column for column in columns if column.at not in roles]
    both = re.compile(rf"[0-9]+(?:{BOTH_SCORES.pattern})[0-9]+").fullmatch
    results = [column for column in rest if column.mostly(both)]
    scores = results[:1] or [column for column in rest if column.holds_numbers][-2:]
    names = [column for column in rest if not column.holds_numbers and column not in results]
    if len(names) < 2 or not (results or len(scores) == 2):
        return ()
    seats = ("a1", "a2", "b1", "b2") if len(names) >= 4 else ("side_a", "side_b")
    totals = ("result",) if results else ("score_a", "score_b")
    for some, their_roles in ((names, seats), (scores, totals)):
        roles |= {column.at: role for column, role in zip(some, their_roles, strict=False)}
    return tuple(roles.get(at, "") for at in range(max(roles) + 1))
