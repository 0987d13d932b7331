"""A file's rows as games, players or entrants, with the fault of each that is none."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.names import MAX_NAME, clean_name, clean_text, fold
from scoring.sheets.table import Row, Table
from tournaments.importing import dates
from tournaments.importing.columns import SCORES, Layout, guess
from tournaments.importing.game_columns import winning_side
from tournaments.importing.games import Cells, GameReader, GameRow, was_played
from tournaments.importing.headings import side_order, tokens
from tournaments.importing.pasted import NewEntrant, split_partners, split_squad
from tournaments.models import Tournament
from tournaments.queries.right_of_way import giving_way

ROWS_SAMPLED = 200


@dataclass(frozen=True)
class Options:
    rules: Rules
    # "dmy" or "mdy", where the file does not settle it.
    date_order: str = ""
    layout: Layout | None = None
    # The kind of entrant, where they are what is imported.
    entrants: str = ""
    # The players of the club's named teams, by folded name.
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


class Reading:
    """`progress` is told how many rows have been read, and of how many."""

    def __init__(
        self, tables: list[Table], options: Options, progress: Callable[[int, int], None]
    ) -> None:
        self.options, self._progress = options, progress
        self.games: list[GameRow] = []
        self.players: list[tuple[str, str, str]] = []
        self.entrants: list[NewEntrant] = []
        # Each with where it is. A fault stops the import; a remark does not.
        self.faults: list[tuple[str, str]] = []
        self.remarks: list[tuple[str, str]] = []
        # A date that could be either day or month first.
        self.doubtful_date = ""
        guesses = [(table, guess(table, entrants=bool(options.entrants))) for table in tables]
        self.table, guessed = max(guesses, key=lambda g: (g[1].kind == "games", bool(g[1].kind)))
        self.layout = options.layout or guessed
        self.kind = self.layout.kind
        self.header = _header_of(self.table, self.layout)
        self._sheets = [(self.table, self.layout)]
        for table, layout in guesses:
            if table is not self.table and layout.kind and layout.kind == guessed.kind == self.kind:
                if layout.roles == guessed.roles:
                    layout = replace(self.layout, header=layout.header)
                self._sheets.append((table, layout))
            elif table is not self.table:
                self.remarks.append((table.name, _("This worksheet is not read.")))
        self._reader = GameReader(options.rules, options.teams)
        if fault := _layout_fault(self.layout):
            self.faults.append(("", fault))
            return
        self._name_unread_columns()
        if self.kind == "games":
            self._read_games()
        else:
            self._each_row(self._add_player if self.kind == "players" else self._add_entrant)

    def _name_unread_columns(self) -> None:
        header, roles = self.header, dict(enumerate(self.layout.roles))
        below = [row for row in self.table.rows if row.line > header.line][:ROWS_SAMPLED]
        filled = {at for row in below for at, cell in enumerate(row.cells) if cell}
        if unread := sorted(at for at in filled if not roles.get(at)):
            names = ", ".join(shown(header.cell(at)) or str(at + 1) for at in unread)
            self.remarks.append(("", _("Columns not read: %(names)s.") % {"names": names}))

    def _rows(self) -> Iterator[tuple[str, Row, Cells]]:
        line = _("Line %(line)d")
        for table, layout in self._sheets:
            sheet = f"{table.name}: " if len(self._sheets) > 1 else ""
            header = _header_of(table, layout)
            self._winners = winning_side(header, layout.roles)
            columns = [(at, role) for at, role in enumerate(layout.roles) if role]
            # “Player 2” follows “Player 1”, wherever its column is.
            columns.sort(key=lambda column: side_order(tokens(header.cell(column[0]))))
            players = [at for at, role in columns if role == "player"]
            for row in table.rows:
                if row.line > layout.header and row.cells != header.cells:
                    cells = {role: row.cell(at) for at, role in columns}
                    if players:
                        cells["player"] = "\n".join(map(row.cell, players))
                    yield sheet + line % {"line": row.line}, row, cells

    def _each_row(self, add: Callable[[str, Row, Cells], None]) -> None:
        total = sum(
            row.line > layout.header for table, layout in self._sheets for row in table.rows
        )
        for done, (where, row, cells) in enumerate(giving_way(self._rows()), 1):
            self._progress(done, total)
            filled = [cell for cell in row.cells if cell]
            is_note = len(filled) == 1 and (self.kind == "games" or filled[0].startswith("#"))
            is_total = fold(filled[0]).strip(": ") in ("total", "totales", "totals", "suma")
            if is_note or is_total or not re.search(r"\w", "".join(cells.values())):
                message = _("Skipped, as a note or a total: “%(text)s”.")
                self.remarks.append((where, message % {"text": shown(filled[0])}))
                continue
            try:
                add(where, row, cells)
            except BadInput as problem:
                self.faults.append((where, problem.message))

    def _read_games(self) -> None:
        texts = dict.fromkeys(
            cells.get("date", "") for _where, _row, cells in giving_way(self._rows())
        )
        self._dates = {text: dates.readings(text) for text in texts}
        self._order = self.options.date_order or dates.settle(self._dates.values())
        if not self._order:
            self.doubtful_date = dates.doubtful(self._dates)
        self._day: datetime.date | None = None
        self._each_row(self._add_game)
        alone = next((game for game in self.games if list(map(len, game.sides)) == [1, 1]), None)
        if alone and self.options.rules.partners:
            message = _(
                "A side with one name is kept as one player. If it is a pair, first add it under "
                "Teams with that name."
            )
            self.remarks.append((alone.where, message))

    def _add_game(self, where: str, row: Row, cells: Cells) -> None:
        if "date" in cells:
            self._read_day(where, cells["date"])
        if was_played(cells):
            self.games.append(self._reader.read(where, self._day, cells, self._winners))
        else:
            self.remarks.append((where, _("Skipped: it has no score, so it was not played.")))

    def _read_day(self, where: str, text: str) -> None:
        if not text and self._day:
            self.remarks.append((where, _("It has no date, and takes that of the row above.")))
            return
        if not text:
            raise BadInput(_("The date is missing."))
        if not (found := self._dates[text]):
            message = _("“%(text)s” is not a date such as 2026-11-17.")
            raise BadInput(message % {"text": shown(text)})
        if self._order and self._order not in found:
            message = _("“%(text)s” has day and month in another order than the rest.")
            raise BadInput(message % {"text": shown(text)})
        self._day = found.get(self._order or "") or next(iter(found.values()))

    def _add_player(self, where: str, row: Row, cells: Cells) -> None:
        name = clean_name(f"{cells['name']} {cells.get('surname', '')}")
        nickname = clean_text(cells.get("nickname", ""), "nickname", MAX_NAME)
        self.players.append((where, name, nickname))

    def _add_entrant(self, where: str, row: Row, cells: Cells) -> None:
        kind, name = self.options.entrants, cells.get("entrant", "")
        players = [each for each in cells.get("player", "").split("\n") if each]
        if kind == Tournament.Kind.INDIVIDUALS:
            name, players = "", [f"{' '.join(players) or name} {cells.get('surname', '')}"]
        elif kind == Tournament.Kind.SQUADS:
            players = split_squad(players[0]) if len(players) == 1 else players
        elif len(players) == 1 and self.layout.roles.count("player") == 1:
            players = split_partners(players[0])
        elif not players and (team := self.options.teams.get(fold(name))):
            players = list(team)
        elif not players and len(partners := split_partners(name)) > 1:
            name, players = "", partners
        club = cells.get("club", "")
        self.entrants.append(NewEntrant(name, tuple(map(clean_name, players)), club, row.line))


def _header_of(table: Table, layout: Layout) -> Row:
    return next((row for row in table.rows if row.line == layout.header), Row(layout.header, ()))


def _layout_fault(layout: Layout) -> str:
    roles = [role for role in layout.roles if role and role != "player"]
    if not layout.kind:
        return _(
            "No header was found. Games need columns such as “Date, Player 1, Player 2, Rival 1, "
            "Rival 2, Points, Rival points”; players and entrants, one called “Name”."
        )
    if len(set(roles)) < len(roles):
        return _("Two columns are marked as the same thing.")
    more = [side for side in "cd" if f"{side}1" in roles]
    each_their_own = {f"score_{side}" for side in ("a", "b", *more)}
    scores = SCORES.intersection(roles) in (each_their_own, None if more else {"result"})
    sides = all({f"{side}1", f"side_{side}"}.intersection(roles) for side in "ab")
    if layout.kind == "games" and not (scores and sides):
        return _("Games need both sides and both scores.")
    return ""
