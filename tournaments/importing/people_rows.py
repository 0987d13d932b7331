"""The rows of a list of players or of entrants."""

import re
from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.names import fold
from scoring.sheets.numbering import number_in
from scoring.sheets.table import Row
from tournaments.importing.games import Cells
from tournaments.importing.headings import side_order, tokens
from tournaments.importing.markup import unmarked
from tournaments.importing.pasted import NewEntrant, split_partners, split_squad
from tournaments.importing.rows import Found
from tournaments.importing.worksheets import Worksheet
from tournaments.models import Tournament

THOUSANDS = re.compile(r"(?<=^[1-9])[.,\s](?=[0-9]{3}$)")
NAME_PARTS = ("middle_name", "surname", "surname2")


def owners(sheet: Worksheet, people: Sequence[int], role: str) -> dict[int, int]:
    """By the column of a person, theirs of this role. Where there is one for each, they go by
    their numbers; else each is that of the person on its left."""
    columns = in_order(sheet, sheet.layout.columns(role))
    if len(columns) == len(people):
        numbered = len({str(_order(sheet, at)) for at in columns}) == len(columns)
        return dict(zip(people if numbered else sorted(people), columns, strict=True))
    return {max(left): at for at in columns if (left := [each for each in people if each < at])}


def in_order(sheet: Worksheet, columns: Sequence[int]) -> list[int]:
    """“Player 2” follows “Player 1”, wherever its column is."""
    return sorted(columns, key=lambda at: _order(sheet, at))


def _order(sheet: Worksheet, at: int) -> tuple[bool, list[int]]:
    return side_order(tokens(sheet.header.cell(at)))


class PeopleRows:
    def __init__(self, found: Found) -> None:
        self._found = found

    def begin(self, sheet: Worksheet) -> None:
        self._kind, layout = sheet.kind, sheet.layout
        self._players = in_order(sheet, layout.columns("player"))
        self._licences = in_order(sheet, layout.columns("licence"))
        self._own = {role: owners(sheet, self._players, role) for role in ("licence", "nickname")}
        # Under “Pareja” a list may have 1, 2, 3: those names are their numbers too.
        names = [row.cell(at) for at in layout.columns("entrant") for row in sheet.body]
        by_name = self._players and all(number_in(name) for name in filter(None, names))
        self._numbers = "entrant" if by_name and not layout.columns("number") else "number"
        # In a row of several people, a surname is that of the name on its left.
        self._surnames: dict[int, list[int]] = defaultdict(list)
        for at in layout.columns("surname", "surname2"):
            self._surnames[max((each for each in self._players if each < at), default=-1)] += [at]

    def add(self, where: str, row: Row, cells: Cells) -> None:
        if self._kind == "players":
            self._found.players.append((where, self._one(where, cells["name"], cells)))
            return
        kind, name = self._found.options.entrants, cells.get("entrant", "")
        if kind == Tournament.Kind.INDIVIDUALS:
            own = " ".join(filter(None, map(row.cell, self._players)))
            name, players = "", [self._one(where, own or name, cells)]
        else:
            name, players = self._several(where, row, cells)
        number = self._number(where, cells.get(self._numbers, ""))
        entrant = NewEntrant(name, tuple(players), cells.get("club", ""), row.line, number)
        self._found.entrants.append(entrant)

    def _number(self, where: str, cell: str) -> int | None:
        number = number_in(THOUSANDS.sub("", cell))
        if cell and number is None:
            message = _("“%(text)s” is not an entrant's number, so the next one is given.")
            self._found.remarks.append((where, message % {"text": shown(cell)}))
        return number

    def _one(self, where: str, name: str, cells: Cells) -> str:
        name = " ".join([name, *(cells.get(part, "") for part in NAME_PARTS)])
        club = cells.get("home_club") or cells.get("club", "")
        marks = cells.get("nickname", ""), cells.get("licence", ""), club
        return self._found.label(where, name, *marks)

    def _several(self, where: str, row: Row, cells: Cells) -> tuple[str, list[str]]:
        options, name = self._found.options, cells.get("entrant", "")
        squads = options.entrants == Tournament.Kind.SQUADS
        split = split_squad if squads else split_partners
        people = [self._person(row, at) for at in self._players]
        people = [person for person in people if person[0] or person[2]]
        if len(people) > 1 or (people and not squads and len(self._players) > 1):
            return name, [self._found.label(where, *person) for person in people]
        licences = [each for at in self._licences for each in split_squad(row.cell(at)) or [""]]
        if people:
            names = split(unmarked(people[0][0]))
        elif not squads and (team := options.teams.get(fold(name))):
            names = list(team)
        elif not squads and len(partners := split_partners(unmarked(name))) > 1:
            name, names = "", partners
        else:
            names = []
        if len(licences) != len(names):
            names, licences = names or list(filter(None, licences)), []
        named = zip(names, licences or [""] * len(names), strict=True)
        return name, [self._found.label(where, each, licence=licence) for each, licence in named]

    def _person(self, row: Row, at: int) -> tuple[str, str, str]:
        name = " ".join(map(row.cell, [at, *self._surnames[at]])).strip()
        nickname, licence = (
            row.cell(self._own[role][at]) if at in self._own[role] else ""
            for role in ("nickname", "licence")
        )
        return name, nickname, licence
