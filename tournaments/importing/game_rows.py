"""The games of a file: one in each row of a table, or on each score sheet."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.engine.paper import written_points
from scoring.errors import BadInput
from scoring.services.days import odd_day_question
from scoring.sheets.table import Row
from tournaments.importing import dates, headings
from tournaments.importing.column import columns_of
from tournaments.importing.columns import SAMPLED
from tournaments.importing.days import Calendar, When, clock_of, odd_days
from tournaments.importing.games import NOTHING, Cells, GameReader, Pending, was_played
from tournaments.importing.people_rows import owners
from tournaments.importing.questions import Question
from tournaments.importing.rows import Found
from tournaments.importing.score_sheets import SheetGame, sheet_games
from tournaments.importing.team_names import team_names
from tournaments.importing.winners import Verdicts
from tournaments.importing.worksheets import Worksheet

SEATS = ("a1", "a2", "b1", "b2", "c1", "d1")
NO_ROW = Row(0, ())


class GameRows:
    """`prefixes` go before a line's number, by worksheet."""

    def __init__(
        self, found: Found, sheets: Sequence[Worksheet], prefixes: Mapping[int, str]
    ) -> None:
        self._found, self._prefixes, options = found, prefixes, found.options
        self._tables = [sheet for sheet in sheets if sheet.kind == "games"]
        self._sheets = {s.number: self._score_sheets(s) for s in sheets if s.kind == "sheet"}
        self._calendar = Calendar(self._dates(), options.date_order, options.club.zone)
        if self._calendar.doubtful or options.date_order:
            found.questions.ask(_day_or_month(self._calendar.doubtful))
        whole = team_names(self._meetings(), options.teams, options.known, found.questions)
        self._reader = GameReader(options.rules, {**options.teams, **whole}, found.questions)

    def _where(self, sheet: Worksheet, line: int) -> str:
        return self._prefixes[sheet.number] + _("Line %(line)d") % {"line": line}

    def _score_sheets(self, sheet: Worksheet) -> list[tuple[str, SheetGame, list[str]]]:
        found, prefix, games = self._found, self._prefixes[sheet.number], []
        for game in sheet_games(sheet.table, found.options.rules, found.questions, prefix):
            if isinstance(game, BadInput):
                found.faults.append((prefix.removesuffix(": "), game.message))
                continue
            sides = range(1, game.state.rules.sides + 1)
            names = game.names or [found.questions.ask(_who_played(side)) for side in sides]
            if all(names):
                games.append((self._where(sheet, game.line), game, names))
        return games

    def _dates(self) -> Iterator[str]:
        for sheet in self._tables:
            yield _date_above(sheet)
            columns = sheet.layout.columns("date")
            for row in sheet.body:
                yield _lone_date(row) or (row.cell(columns[0]) if columns else "")
        for games in self._sheets.values():
            yield from (game.facts.get("date", "") for _where, game, _names in games)

    def _meetings(self) -> dict[tuple[str, ...], str]:
        met: dict[tuple[str, ...], str] = {}
        for sheet in self._tables:
            columns = sheet.layout.columns("side_a", "side_b")
            for row in sheet.body if len(columns) == 2 else ():
                if all(cells := tuple(map(row.cell, columns))) and cells not in met:
                    met[cells] = self._where(sheet, row.line)
        for games in self._sheets.values():
            met |= {tuple(names): where for where, _game, names in games if len(names) == 2}
        return met

    def begin(self, sheet: Worksheet) -> None:
        layout, header = sheet.layout, sheet.header
        self._verdicts = Verdicts(header, layout.roles)
        seats = [layout.roles.index(seat) for seat in SEATS if seat in layout.roles]
        self._licences = {layout.roles[at]: c for at, c in owners(sheet, seats, "licence").items()}
        when = {
            w for at in layout.columns("date", "hour") for w in headings.tokens(header.cell(at))
        }
        self._zone = datetime.UTC if when & {"utc", "gmt"} else None
        # Release 0.1.0 knew a date only by its heading.
        self._was_dated = not headings.DATE.isdisjoint(when) or sheet.source == "chosen"
        self._turned = False
        if "date" in layout.roles:
            return
        self._calendar.day = None
        if dates.readings(above := _date_above(sheet)):
            self._turn(self._prefixes[sheet.number].removesuffix(": "), above)
        for column in columns_of(header, sheet.body[:SAMPLED]):
            is_read = any(layout.roles[column.at : column.at + 1])
            if not (is_read or self._found.options.day) and column.may_hold_dates:
                self._found.questions.ask(_count_as_today(header.cell(column.at) or column.at + 1))

    def turn_to_date(self, where: str, row: Row) -> bool:
        """Whether the row is a date for those below it."""
        if not (text := _lone_date(row)) or not (self._calendar.day or dates.readings(text)):
            return False
        self._turn(where, text)
        return True

    def _turn(self, where: str, text: str) -> None:
        try:
            self._calendar.turn_to(text)
        except BadInput as problem:
            self._found.faults.append((where, problem.message))
            return
        self._turned = True
        message = _("The rows below that have no date take “%(text)s”.")
        self._found.remarks.append((where, message % {"text": shown(text)}))

    def add(self, where: str, row: Row, cells: Cells) -> None:
        found, date, hour = self._found, cells.get("date", ""), cells.get("hour", "")
        if hour and not clock_of(hour) and hour.lower() not in NOTHING:
            message = _("“%(text)s” is not an hour such as 21:30, and is left out.")
            found.remarks.append((where, message % {"text": shown(hour)}))
        when = self._calendar.when(date, hour, self._zone)
        self._turned = self._turned and not date
        if "date" in cells and not (when.day or found.options.day):
            raise BadInput(_("The date is missing."))
        if "date" in cells and when.day and not (date or self._turned):
            found.remarks.append((where, _("It has no date, and takes that of the row above.")))
        if not was_played(cells):
            found.remarks.append((where, _("Skipped: it has no score, so it was not played.")))
            return
        for seat, at in self._licences.items():
            if row.cell(at).lower() not in NOTHING:
                cells[seat] = found.label(where, cells[seat], licence=row.cell(at))
        self._add(where, when if self._was_dated else when._replace(former_day=None), cells, row)

    def _add(self, where: str, when: When, cells: Cells, row: Row) -> None:
        found = self._found
        when = when if when.day else when._replace(day=found.options.day)
        game, unknown = self._reader.read(where, when, cells, row, self._verdicts, len(found.games))
        found.games.append(game)
        if unknown:
            message = _("“%(text)s” names neither side, so the score alone says who won.")
            found.remarks.append((where, message % {"text": shown(unknown)}))

    def add_score_sheets(self, sheet: Worksheet) -> None:
        found, self._verdicts = self._found, Verdicts(NO_ROW, ("winner",))
        for where, game, names in self._sheets[sheet.number]:
            cells = {"target": str(game.state.rules.target), "winner": game.facts["winner"]}
            for letter, name, total in zip("abcd", names, game.state.totals, strict=False):
                cells[f"side_{letter}" if len(names) == 2 else f"{letter}1"] = name
                cells[f"score_{letter}"] = str(total)
            self._calendar.day = None
            try:
                when = self._calendar.when(game.facts.get("date", ""), game.facts["hour"])
                self._add(where, when, cells, Row(game.line, (cells["winner"],)))
            except BadInput as problem:
                found.faults.append((where, problem.message))
            except Pending:
                pass
            else:
                hands = tuple(map(written_points, game.state.awards))
                found.games[-1] = found.games[-1]._replace(hands=hands)
            for row in game.skipped:
                message = _("Line %(line)s was read as a remark, and not scored.")
                found.remarks.append((sheet.table.name, message % {"line": row.line}))

    def finish(self) -> None:
        found = self._found
        if any(game.day for game in found.games):
            undated = [game.where for game in found.games if not game.day]
            found.faults += [(where, _("The date is missing.")) for where in undated]
        alone = next((game for game in found.games if list(map(len, game.sides)) == [1, 1]), None)
        if alone and found.options.rules.partners:
            message = _(
                "A side with one name is kept as one player. If it is a pair, first add it under "
                "Teams with that name."
            )
            found.remarks.append((alone.where, message))
        if not self._calendar.doubtful:
            self._ask_about_odd_days()

    def _ask_about_odd_days(self) -> None:
        found, today = self._found, self._found.options.club.day_of()
        odd = odd_days(Counter(game.day for game in found.games if game.day), today)
        first = {game.day: game.where for game in reversed(found.games) if game.day in odd}
        said = {day: found.questions.ask(_odd_day(day, first[day], today)) for day in sorted(odd)}
        if left_out := {day for day, answer in said.items() if answer == "skip"}:
            message = _("Skipped, for its date.")
            found.remarks += [(game.where, message) for game in found.games if game.day in left_out]
            found.games = [game for game in found.games if game.day not in left_out]


def _lone_date(row: Row) -> str:
    """A game fills three cells at least."""
    if len(row.cells) - row.cells.count("") > 2:
        return ""
    filled = [cell for cell in row.cells if cell]
    serial = filled[0] if len(filled) == 1 and dates.readings(filled[0]) else ""
    return serial or next(filter(None, map(dates.date_among, filled)), "")


def _date_above(sheet: Worksheet) -> str:
    """For a table with no column of dates. In a longer title, a date may be that of printing."""
    if "date" in sheet.layout.roles:
        return ""
    titles = [" ".join(r.cells) for r in sheet.table.rows[:30] if r.line < sheet.layout.header]
    for title in (*reversed(titles), sheet.table.name):
        labelled = not headings.DATE.isdisjoint(headings.tokens(title)[:1])
        if dates.is_date(text := dates.date_among(title) if labelled else title.strip()):
            return text
    return ""


def _day_or_month(text: str) -> Question:
    return Question(
        "date_order",
        "",
        _("Which comes first in the dates?") + f" {text}",
        (("dmy", _("The day: 03/11 is 3 November")), ("mdy", _("The month: 03/11 is March 11"))),
        _("“%(text)s” could be day or month first. Add --dates dmy or --dates mdy.")
        % {"text": text},
    )


def _who_played(side: int) -> Question:
    return Question(
        f"side:{side}",
        "",
        _("The sheet has no names. Who played on side %(side)d, as in “Ana / Luis”?")
        % {"side": side},
        (),
        _("The sheet has no names. Add --side for each side, as in %(flag)s.")
        % {"flag": "--side Ana/Luis"},
    )


def _count_as_today(column: str | int) -> Question:
    said = _("The column “%(column)s” holds dates, and is not read.") % {"column": shown(column)}
    return Question(
        "undated",
        "",
        said + " " + _("Mark it as the date under “Columns and rules”, or confirm:"),
        (("today", _("These games count as today's")),),
        said + " " + _("Mark it as date with --columns, or add --day today."),
    )


def _odd_day(day: datetime.date, where: str, today: datetime.date) -> Question:
    text = odd_day_question(day, today)
    return Question(
        f"odd:{day}",
        where,
        text,
        (("keep", _("Yes, it is right")), ("skip", _("No, leave out the games of that day"))),
        text + " " + _("Say so with --odd-dates keep, or leave it out with --odd-dates skip."),
        stops=False,
    )
