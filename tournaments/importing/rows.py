"""How a file is to be read, and what is found in it."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.engine.rules import Rules
from scoring.models import Club
from scoring.names import MAX_LICENCE, MAX_NAME, clean_name, clean_text
from tournaments.importing.games import GameRow
from tournaments.importing.pasted import NewEntrant
from tournaments.importing.questions import Questions
from tournaments.importing.worksheets import Choice, Remembered


@dataclass(frozen=True)
class Options:
    rules: Rules
    # "dmy" or "mdy", where the file does not settle it.
    date_order: str = ""
    choice: Choice = field(default_factory=Choice)
    # For games that have no date.
    day: datetime.date | None = None
    # By the key of a `Question`.
    answers: Mapping[str, str] = field(default_factory=dict)

    # The rest is the club's, and the service fills it in.
    club: Club = field(default_factory=Club)
    # The kind of entrant, where they are what is imported.
    entrants: str = ""
    # The players of its named teams, by folded name.
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The folded names and nicknames of its players.
    known: Collection[str] = ()
    remembered: Remembered = field(default_factory=dict)


class Person(NamedTuple):
    """What a row says of someone."""

    name: str
    nickname: str = ""
    licence: str = ""
    home_club: str = ""

    @property
    def label(self) -> str:
        marks = ", ".join(filter(None, self[1:]))
        return f"{self.name} ({marks})" if marks else self.name


class Found:
    """Rows name a person by a label: the name, and in brackets whatever else is said of them."""

    def __init__(self, options: Options) -> None:
        self.options, self.questions = options, Questions(options.answers)
        self.games: list[GameRow] = []
        # Where each is, and their label.
        self.players: list[tuple[str, str]] = []
        self.entrants: list[NewEntrant] = []
        # By label, those of whom more than the name is said; each with where.
        self.described: dict[str, tuple[str, Person]] = {}
        # Each with where it is. A fault stops the import; a remark does not.
        self.faults: list[tuple[str, str]] = []
        self.remarks: list[tuple[str, str]] = []

    def label(
        self, where: str, name: str, nickname: str = "", licence: str = "", home_club: str = ""
    ) -> str:
        marks = (
            clean_text(nickname, "nickname", MAX_NAME),
            clean_text(licence, "licence", MAX_LICENCE) if _is_licence(licence) else "",
            clean_text(home_club, "home_club", MAX_NAME),
        )
        name = clean_name(name.strip() or marks[1])
        if not any(marks) or name == marks[1]:
            return name
        person = Person(name, *marks)
        self.described.setdefault(person.label, (where, person))
        return person.label


def _is_licence(text: str) -> bool:
    """“Sí”, “pendiente” and “-” are nobody's number."""
    return any(digit in text for digit in "123456789")
