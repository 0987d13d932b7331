"""Which columns of a list of players or entrants hold names, surnames and licences."""

import re

from scoring.sheets.table import Row
from tournaments.importing import headings
from tournaments.importing.headings import CLUB, LICENCE, NOT_A_NAME, PAIR, PERSON, tokens

NAME = re.compile(
    "nombre|nombres|nombre s|name|names|jugador|jugadores|jugadora|jugador a|player|players|"
    "socio|socios|miembro|member|participante|nombre completo|full name|"
    "(first|given) ?names?|forenames?|primer nombre|1 (er )?nombre|nombre de pila|nom|nomb|"
    "nombres? y apellidos?|apellidos? y nombres?|"
    "nombre del jugador|player name|name and surnames?"
)
MIDDLE_NAME = re.compile("(segundo|2|2 o|2 do) nombre|(middle|second) names?")
SURNAME = re.compile(r"\b(apellidos?|ap|ape|apel|apell|apdo|surnames?|(last|family) ?names?)\b")
PARENTS = {"paterno", "materno", "paternal", "maternal"}
SECOND = {"2", "segundo", "seg", "sdo", "second", "materno", "mat", "m", "maternal", "mother", "ii"}
NICKNAME = re.compile("apodo|alias|mote|sobrenombre|nick ?name|nick")
# Not “N.º de socio” or “Table no.”.
_NO, _WHOSE = "(n|no|n o|nro|num|numero|number)", "(pareja|equipo|participante|pair|team|entrant)"
NUMBER = re.compile(
    f"({_NO} (de )?)?dorsal|{_NO} (de )?({_WHOSE}|inscripcion)|({_WHOSE}|entry)( s)? {_NO}"
)
# Beside one of those, this is a place or a count of the lines.
BARE_NUMBER = re.compile(_NO)
OF_ORIGIN = {"procedencia", "origen"}
# A list may have its players' points, but not their rivals.
OF_GAMES = headings.RESULT | {"rival", "rivales", "opponent", "opponents", "oponente"}


def player_roles(row: Row) -> dict[int, str]:
    roles = _of_a_person(row)
    for at, cell in enumerate(row.cells):
        words = tokens(cell)
        if not OF_GAMES.isdisjoint(words):
            return {}
        if at in roles:
            continue
        if NAME.fullmatch(" ".join(words)):
            roles[at] = "name"
        elif len(words) <= 4 and not (CLUB | OF_ORIGIN).isdisjoint(words):
            roles[at] = "home_club"
    first = {role: at for at, role in sorted(roles.items(), reverse=True)}
    return {at: role for role, at in first.items()}


def entrant_roles(row: Row) -> dict[int, str]:
    roles = _of_a_person(row)
    for at, cell in enumerate(row.cells):
        words, text = set(tokens(cell)), " ".join(tokens(cell))
        if at in roles or words & NOT_A_NAME or len(words) > 4:
            continue
        if words & (CLUB | OF_ORIGIN):
            roles[at] = "club"
        elif words & {*PERSON, "jugadores", "players"} or re.fullmatch(r"(nombre|name) \d", text):
            roles[at] = "player"
        elif (words & PAIR or NAME.fullmatch(text)) and "entrant" not in roles.values():
            roles[at] = "entrant"
    return _with_numbers(row, roles)


def _with_numbers(row: Row, roles: dict[int, str]) -> dict[int, str]:
    """A column that names the entrants stays their names, even under “Pareja N.º”."""
    free = {at: " ".join(tokens(cell)) for at, cell in enumerate(row.cells) if at not in roles}
    sure = [at for at, text in free.items() if NUMBER.fullmatch(text)]
    bare = [at for at, text in free.items() if BARE_NUMBER.fullmatch(text) or row.cell(at) == "#"]
    return roles | dict.fromkeys([*sure, *bare][:1], "number")


def _of_a_person(row: Row) -> dict[int, str]:
    """All but the name itself."""
    roles, surnames = {}, []
    for at, cell in enumerate(row.cells):
        words, text = set(tokens(cell)), " ".join(tokens(cell))
        if len(words) > 5 or NAME.fullmatch(text):
            continue
        if words & LICENCE and not words & headings.DATE:
            roles[at] = "licence"
        elif NICKNAME.fullmatch(text.rstrip(" 12")):
            roles[at] = "nickname"
        elif MIDDLE_NAME.fullmatch(text):
            roles[at] = "middle_name"
        elif SURNAME.search(text) or words & PARENTS:
            surnames.append((bool(words & SECOND), at))
    for index, (_second, at) in enumerate(sorted(surnames)):
        roles[at] = "surname2" if index == 1 else "surname"
    return roles
