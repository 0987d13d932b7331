"""What each column holds, guessed from a Spanish or English header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from scoring.names import fold
from scoring.sheets.table import Row, Table

GAME_ROLES = {
    "date": _("Date"),
    "a1": _("First side: a player"),
    "a2": _("First side: the partner"),
    "b1": _("Second side: a player"),
    "b2": _("Second side: the partner"),
    "side_a": _("First side: both players"),
    "side_b": _("Second side: both players"),
    "score_a": _("Points of the first side"),
    "score_b": _("Points of the second side"),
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
SCORES = {"score_a", "score_b", "result"}
HEADER_WITHIN = 30


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DATE = _words("fecha date dia day cuando when")
TARGET = _words("meta target objetivo goal")
TIMED = _words("timed reloj clock")
RESULT = _words("resultado result marcador final")
POINTS = _words(
    "puntos punto points point pts ptos score scores tantos puntuacion puntaje total pf pc pa"
)
SEAT = _words("asiento seat silla")
PERSON = SEAT | _words(
    "jugador jugadora player j p companero companera partner integrante miembro member"
)
OURS = _words("ganador ganadora ganadores winner winners nosotros us local home")
THEIRS = _words(
    "rival rivales contrario contrarios oponente oponentes opponent opponents perdedor perdedora "
    "perdedores loser losers ellos them visitante away contra against pc pa"
)
OUTCOME = _words(
    "ganador ganadora ganadores winner winners perdedor perdedora perdedores loser losers"
)
PAIR = _words("pareja parejas pair equipo team lado side dupla jugadores players")
CLUB = _words("club pena")
NOT_A_NAME = _words("id no num numero number mesa table ronda round telefono phone email correo")
NAME_HEADERS = {
    "name": "nombre|nombres|name|names|jugador|jugadores|jugadora|player|players|"
    "socio|socios|miembro|"
    "member|participante|nombre completo|full name|first name|nombre y apellidos?|"
    "nombre del jugador|player name",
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
        return (
            "games" if roles & set(GAME_ROLES) - {"date"} else "players" if "name" in roles else ""
        )


def tokens(header: str) -> list[str]:
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])",
        " ",
        re.sub(r"\(.*?\)", lambda m: m[0] if len(m[0]) < 12 else "", header),
    )
    return re.findall(r"[a-z]+|[0-9]{1,4}", fold(spaced))


def guess(table: Table, *, entrants: bool) -> Layout:
    """The row that names the most columns is the header; under a title, the later of two."""
    best, most = Layout(0, ()), (False, 0)
    for index, row in enumerate(table.rows[:HEADER_WITHIN]):
        below = table.rows[index + 1 : index + 21]
        roles = _entrant_roles(row) if entrants else _game_roles(row, below) or _player_roles(row)
        layout = Layout(row.line, tuple(roles.get(at, "") for at in range(len(row.cells))))
        merit = (layout.kind == "games", len(roles))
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
        if words & CLUB:
            roles[at] = "club"
        elif re.fullmatch(NAME_HEADERS["surname"], text):
            roles[at] = "surname"
        elif (
            words & PERSON
            or words & {"jugadores", "players"}
            or re.fullmatch(r"(nombre|name) \d", text)
        ):
            roles[at] = "player"
        elif (
            words & PAIR or re.fullmatch(NAME_HEADERS["name"], text)
        ) and "entrant" not in roles.values():
            roles[at] = "entrant"
    return roles


def _game_roles(row: Row, below: Sequence[Row]) -> dict[int, str]:
    headers = {at: tokens(cell) for at, cell in enumerate(row.cells)}
    roles: dict[int, str] = {}
    names: list[int] = []
    scores: list[int] = []
    for at, header in headers.items():
        words = {"timed"} if header == ["por", "tiempo"] else set(header)
        role = next(
            (r for r, of in (("date", DATE), ("target", TARGET), ("timed", TIMED)) if words & of),
            "",
        )
        if role and role not in roles.values():
            roles[at] = role
        elif role or words & NOT_A_NAME:
            continue
        elif words & (POINTS | RESULT):
            scores.append(at)
        elif words & (PERSON | PAIR | OURS | THEIRS | {"nombre", "name", "favor"}):
            (scores if _holds_numbers(below, at) else names).append(at)

    def narrowed(columns: list[int], counts: tuple[int, ...], *spare: frozenset[str]) -> list[int]:
        """Without the columns that only repeat others, such as “Winner”; in the order of the
        sides."""
        for words in spare:
            kept = [
                at for at in columns if not set(headers[at]) & words or set(headers[at]) & PERSON
            ]
            columns = kept if len(columns) not in counts and len(kept) >= min(counts) else columns
        return (
            sorted(columns, key=lambda at: side_order(headers[at]))
            if len(columns) in counts
            else []
        )

    names = narrowed(names, (2, 4), OUTCOME, PAIR | OURS | THEIRS)
    scores = narrowed(scores, (1, 2), RESULT, _words("total"))
    if not names or not scores:
        return {}
    sides: tuple[str, ...] = ("a1", "a2", "b1", "b2")
    if all(set(headers[at]) & SEAT for at in names):
        sides = ("a1", "b1", "a2", "b2")
    if len(names) == 2:
        sides = ("a1", "b1") if set(headers[names[0]]) & PERSON else ("side_a", "side_b")
    roles.update(zip(names, sides, strict=False))
    roles.update(
        zip(scores, ("score_a", "score_b") if len(scores) == 2 else ("result",), strict=True)
    )
    return roles


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(bool(re.fullmatch(r"[0-9.,]+", cell)) for cell in cells) > len(cells)


def side_order(header: list[str]) -> tuple[bool, list[int]]:
    """Side first, then place in it: “Player 1 of team 2” and “Player 1B” follow “Player 2A”."""
    marks = []
    for index, (before, word) in enumerate(zip(["", *header], header, strict=False)):
        is_letter = word in ("a", "b", "c", "d") and header[index + 1 : index + 2] != ["favor"]
        if is_letter or word.isdigit():
            number = "abcd".index(word) + 1 if is_letter else int(word)
            marks.append((not (is_letter or before in PAIR), number))
    return bool(set(header) & THEIRS), [
        number for _later, number in sorted(marks, key=lambda m: m[0])
    ]
