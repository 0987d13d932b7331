"""A pasted list of players: how it is read, and saving it once that is agreed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from unicodedata import category

from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.errors import BadInput, Problem
from scoring.models import Club, Player, User
from scoring.names import fold, fold_licence, loose
from scoring.services.players import DETAILS, build_player, licence_taken, save_players, set_details
from scoring.services.roster import NEW, Roster
from scoring.services.writing import record, writing
from scoring.sheets.numbering import unnumbered

MAX_PASTED = 5000
# Each of them is a choice on each line that has the name.
MOST_NAMESAKES = 20
HEADINGS = ("name", "nombre", "nombre y apellidos", "player", "jugador")
SAID_LICENCE = re.compile(
    r"\(?\blic(?:en[cs]e|encia)?\b[.:# ]{0,4}([^\d()]{0,6}\d[\w/-]*)\)?", re.I
)
SAID_NICKNAME = re.compile(r'[("“«]([^\d()"“”«»]{1,60})[)"”»]')


@dataclass
class Line:
    number: int
    # As it is written, and unsaved.
    player: Player
    # Those whom it may be, from the club or from the lines above, by the answer that says so.
    choices: dict[str, Player] = field(default_factory=dict)
    may_be_new: bool = True
    # NEW, one of the choices, or empty while there is no telling.
    answer: str = NEW

    def __post_init__(self) -> None:
        # Now, since a choice may go on to gain this line's details.
        self.labels = [
            (answer, " · ".join(filter(None, [each.name, each.particulars])))
            for answer, each in self.choices.items()
        ]

    @property
    def box(self) -> str:
        return f"who-{digest(self.number, self.player.key, self.player.particulars)}"

    @property
    def asks(self) -> bool:
        return len(self.choices) + self.may_be_new > 1

    @property
    def same_as(self) -> Player | None:
        return self.choices.get(self.answer)


class PastedPlayers:
    """A player on each line: the name, then any nickname, licence and home club, with semicolons
    or a spreadsheet's tabs between. `answers` says who a line is, by its `box`."""

    saved = False

    def __init__(self, club: Club, text: str, answers: Mapping[str, str]) -> None:
        if len(text.splitlines()) > MAX_PASTED:
            message = _("Paste at most %(limit)d lines at once.") % {"limit": MAX_PASTED}
            raise BadInput(message, "text")
        self.club, self.lines = club, list[Line]()
        self.added: list[Player] = []
        # Those of the club who gain a detail that they lacked.
        self.completed: dict[str, Player] = {}
        self._roster, self._answers = Roster(club.players.all()), answers
        self._first_lines: dict[str, str] = {}
        for at, (number, line) in enumerate(unnumbered(text)):
            cells = self._cells(line)
            is_heading = at == 0 and (loose(cells[0]) in HEADINGS or cells[-1].endswith(":"))
            if is_heading or not any(map(fold, cells)):
                continue
            try:
                self._read(number, cells)
            except Problem as problem:
                values = {"line": number, "cause": problem.message}
                raise BadInput(_("Line %(line)d: %(cause)s") % values, "text") from None
        if not self.lines:
            raise BadInput(_("A name is needed."), "text")

    @property
    def agreement(self) -> str:
        """It changes with the list, and with what the club has of those on it."""
        return digest([(line.box, line.player.name, *line.choices) for line in self.lines])

    def is_agreed(self, agreed: str) -> bool:
        return agreed == self.agreement and all(line.answer for line in self.lines)

    @property
    def known(self) -> int:
        return len({line.same_as for line in self.lines if line.same_as} - {*self.added})

    def _cells(self, line: str) -> list[str]:
        """As a chat writes it too: José García (Pepe), lic. 4471 👍"""
        line = "".join(c for c in line if category(c) not in ("So", "Sk") and c != "\ufe0f")
        cells = re.split(r"[;\t]", line.rstrip(";\t "), maxsplit=len(DETAILS) + 1)
        if len(cells) == 2 and cells[1].strip().isdigit():
            return [cells[0], "", cells[1]]
        if len(cells) > 1 or self._roster.fitting(fold(cells[0])):
            return cells
        name, details = cells[0], []
        for pattern in (SAID_LICENCE, SAID_NICKNAME):
            found = pattern.search(name)
            details.append(found[1] if found else "")
            name = pattern.sub(" ", name, count=1)
        return [name.strip(" ,-"), *reversed(details)] if any(details) else cells

    def _read(self, number: int, cells: list[str]) -> None:
        if len(cells) > len(DETAILS) + 1:
            raise BadInput(_("Write only a name, a nickname, a licence and a home club."))
        line = self._placed(number, build_player(self.club, *cells))
        given = self._answers.get(line.box, "")
        if given in line.choices or (given == NEW and line.may_be_new):
            line.answer = given
        self.lines.append(line)
        if line.same_as:
            self._complete(line.same_as, line.player)
        elif line.answer == NEW:
            self.added.append(player := build_player(self.club, *cells))
            self._first_lines[player.pk] = f"line-{number}"
            self._roster.add(player)

    def _placed(self, number: int, player: Player) -> Line:
        """Those whom the line may be, and the likeliest."""
        named = self._roster.by_name.get(player.key, [])
        if len(named) >= MOST_NAMESAKES:
            message = _("Too many players are called %(name)s. Add a surname.")
            raise BadInput(message % {"name": player})
        if holders := self._roster.by_licence.get(player.licence_key):
            if holders[0] not in named:
                raise licence_taken(player.licence, holders[0].name)
            return self._one_of(number, player, holders)
        if not named and (holders := self._roster.by_licence.get(fold_licence(player.name))):
            return self._one_of(number, player, holders)
        if not named:
            return Line(number, player, self._by_answer(self._roster.twins(player.name)))
        if player.key != named[0].own_key:
            # Written with their mark.
            return self._one_of(number, player, named)
        # Nothing would tell a new player from one who has all that the line says.
        if same := [each for each in named if _has_all_of(player, each)]:
            # But a list seldom names one person twice.
            line = self._one_of(number, player, same)
            line.may_be_new = any(each.pk in self._first_lines for each in same)
            return line
        choices, likely = self._by_answer(named), NEW
        if fitting := [each for each in named if not _contradicts(player, each)]:
            # Among namesakes, only a detail that they have already points to one.
            pointed = [each for each in fitting if len(named) == 1 or _shares_any(player, each)]
            likely = _only(self._by_answer(pointed))
        return Line(number, player, choices, answer=likely)

    def _one_of(self, number: int, player: Player, players: list[Player]) -> Line:
        choices = self._by_answer(players)
        return Line(number, player, choices, may_be_new=False, answer=_only(choices))

    def _by_answer(self, players: list[Player]) -> dict[str, Player]:
        return {self._first_lines.get(each.pk, each.pk): each for each in players}

    def _complete(self, player: Player, written: Player) -> None:
        had = [getattr(player, name) for name in DETAILS]
        now = [getattr(player, name) or getattr(written, name) for name in DETAILS]
        if now != had:
            set_details(player, *now)
            if player.licence_key:
                self._roster.by_licence[player.licence_key] = [player]
            if player.pk not in self._first_lines:
                self.completed[player.pk] = player


def _only(choices: Mapping[str, Player]) -> str:
    return next(iter(choices)) if len(choices) == 1 else ""


def _details(one: Player, other: Player) -> list[tuple[str, str]]:
    return [(key(getattr(one, name)), key(getattr(other, name))) for name, key in DETAILS.items()]


def _has_all_of(written: Player, player: Player) -> bool:
    return all(said in ("", had) for said, had in _details(written, player))


def _shares_any(written: Player, player: Player) -> bool:
    return any(said and said == had for said, had in _details(written, player))


def _contradicts(written: Player, player: Player) -> bool:
    return any(said and had and said != had for said, had in _details(written, player))


def paste_players(
    *, club: Club, user: User, text: str, answers: Mapping[str, str], agreed: str
) -> PastedPlayers:
    """Answers the list as it was read. It is `saved` only if `agreed` is that reading's own, and
    every line is known to be somebody."""
    if not (read := PastedPlayers(club, text, answers)).is_agreed(agreed):
        return read
    with writing(club):
        if not (read := PastedPlayers(club, text, answers)).is_agreed(agreed):
            return read
        save_players(club, [*read.completed.values(), *read.added])
        if read.added:
            record(club, user, "players-added", count=len(read.added))
        if read.completed:
            record(club, user, "players-completed", count=len(read.completed))
    read.saved = True
    return read
