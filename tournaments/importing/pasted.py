"""Entrants from a list as people paste it: from a chat, a document or a spreadsheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from scoring.names import fold
from scoring.sheets.numbering import numbered
from tournaments.models import Tournament

# The mark of a namesake may hold anything: “José García (Peña Sol y Mar)”.
NOT_IN_A_MARK = r"(?![^()]{0,40}\))"
# The surest first: a comma may be part of a name, so it parts two only if nothing else does.
BETWEEN_PARTNERS = (r"[/&+;]", r"\s[-–]\s", r"\s(?:y|and|con)\s", r"\se\s(?=h?[ií])", r",")
BETWEEN_SQUAD_MATES = r"[/&+;,]|\s(?:y|and)\s"


@dataclass(frozen=True)
class NewEntrant:
    """With no name it goes by its players'. A pair or squad may also be a name alone."""

    name: str = ""
    players: tuple[str, ...] = ()
    club: str = ""
    # Where it stood in what was typed, if not simply its place in the list.
    line: int | None = None
    # With none, it is given the next.
    number: int | None = None
    venue: str = ""


def read_entrants(
    text: str, kind: str, teams: Mapping[str, tuple[str, ...]] | None = None
) -> list[NewEntrant]:
    """One a line: `Los Tigres: Ana y Luis @ Peña Vedado`, where only the middle is needed.
    `teams` gives the players of the club's named teams, by folded name."""
    entrants, needs_name = [], kind == Tournament.Kind.SQUADS
    for at, number, line in numbered(text, partial(_names_a_team, kind), needs_name):
        line, club = _partition("@", line.strip())
        name, players = _cells(line, kind) if "\t" in line else _words(line, kind)
        if kind == Tournament.Kind.PAIRS and not players:
            players = list((teams or {}).get(fold(name), ()))
        entrants.append(NewEntrant(name.strip(), tuple(players), club.strip(), at, number))
    return entrants


def _names_a_team(kind: str, line: str) -> bool:
    line = _partition("@", line)[0]
    name, _players = _cells(line, kind) if "\t" in line else _words(line, kind)
    return bool(name) and kind != Tournament.Kind.INDIVIDUALS


def _partition(separator: str, line: str) -> tuple[str, str]:
    before, *after = re.split(separator + NOT_IN_A_MARK, line, maxsplit=1)
    return before, "".join(after)


def _cells(line: str, kind: str) -> tuple[str, list[str]]:
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if kind == Tournament.Kind.INDIVIDUALS:
        return "", cells
    if kind == Tournament.Kind.PAIRS and len(cells) == 2:
        partners = split_partners(cells[1])
        return (cells[0], partners) if len(partners) == 2 and "," not in cells[1] else ("", cells)
    return (cells[0], cells[1:]) if cells else ("", [])


def _words(line: str, kind: str) -> tuple[str, list[str]]:
    if kind == Tournament.Kind.INDIVIDUALS:
        return line, []
    name, players = _partition(":", line)
    if kind == Tournament.Kind.SQUADS:
        return name, split_squad(players)
    if name != line:
        return name, split_partners(players)
    partners = split_partners(line)
    return ("", partners) if len(partners) > 1 else (line, [])


def split_partners(text: str) -> list[str]:
    splits = (_split(separator, text) for separator in BETWEEN_PARTNERS)
    return next((names for names in splits if len(names) > 1), _split(",", text))


def split_squad(text: str) -> list[str]:
    return _split(BETWEEN_SQUAD_MATES, text)


def _split(separator: str, text: str) -> list[str]:
    parts = re.split(f"(?:{separator}){NOT_IN_A_MARK}", text, flags=re.I)
    return [part.strip() for part in parts if part.strip()]
