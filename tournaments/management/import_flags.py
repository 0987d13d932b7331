"""The flags of `doblenueve import` that answer what the page would ask."""

import datetime
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.engine.rules import Rules
from scoring.errors import BadInput
from scoring.names import fold, tidy
from scoring.services.days import check_day
from tournaments.importing.columns import CLUB_ROLES, Layout
from tournaments.importing.dates import ORDERS
from tournaments.importing.reading import Options, Reading
from tournaments.importing.worksheets import Choice


def add_answers(parser: ArgumentParser) -> None:
    add = parser.add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--sheet", **many, metavar="NAME", help="a worksheet to read, by name or number; or all")
    add(
        "--columns",
        metavar="ROLES",
        help="what each column holds, in order and with commas, - to leave one; the club "
        f"remembers it. Roles: {', '.join(CLUB_ROLES)}",
    )
    add("--header", type=int, metavar="LINE", help="with --columns: its line, or 0 for none")
    add("--dates", choices=ORDERS, help="day or month first, if the file leaves it open")
    add("--day", metavar="YYYY-MM-DD", help="for games that have no date; or today")
    add("--odd-dates", choices=("keep", "skip"), help="games in the future, or alone long ago")
    add("--corrections", choices=("apply", "add", "skip"), help="rows that mend a game of the club")
    add("--take-target", action="store_true", help="winners with no points get the target")
    add("--team", **many, metavar="NAME", help="a cell that is a team's name, not two players")
    add("--player", **many, metavar="TEXT=NAME", help="who a name in the file is; or TEXT=other")
    add("--side", **many, metavar="NAMES", help="once for each side of a sheet with no names")
    add(
        "--figures", choices=("points", "totals"), help="what a sheet has for each hand, if unclear"
    )


def options_of(rules: Rules, flags: dict[str, Any]) -> Options:
    answers = {
        "odd": flags["odd_dates"],
        "correction": flags["corrections"],
        "winners": flags["take_target"] and "target",
        "figures": flags["figures"],
        "undated": flags["day"],
        **{f"team:{fold(name)}": "team" for name in flags["team"]},
        **{f"side:{side}": tidy(names) for side, names in enumerate(flags["side"], 1)},
    }
    for given in flags["player"]:
        text, _equals, name = given.rpartition("=")
        if not (fold(text) and fold(name)):
            raise BadInput(_("--player takes a name in the file, = and a player's name."))
        answers[f"name:{fold(text)}"] = tidy(name)
    choice = Choice(flags["sheet"], _layouts(flags["columns"], flags["header"]))
    said = {key: answer for key, answer in answers.items() if answer}
    return Options(rules, flags["dates"] or "", choice, _day(flags["day"]), said)


def _layouts(columns: str | None, header: int | None) -> dict[int, Layout]:
    if columns is None:
        if header is not None:
            raise BadInput(_("--header goes with --columns."))
        return {}
    roles = tuple(role.strip(" -").lower() for role in columns.split(","))
    if wrong := [role for role in roles if role and role not in CLUB_ROLES]:
        message = _("--columns has no role “%(role)s”. It takes: %(roles)s.")
        raise BadInput(message % {"role": shown(wrong[0]), "roles": ", ".join(CLUB_ROLES)})
    return {0: Layout(-1 if header is None else header, roles)}


def _day(text: str | None) -> datetime.date | None:
    if text in (None, "today"):
        return None
    try:
        day = datetime.date.fromisoformat(text or "")
    except ValueError:
        message = _("“%(text)s” is not a date such as 2026-11-17.")
        raise BadInput("--day: " + message % {"text": shown(text)}) from None
    check_day(day)
    return day


def hints(reading: Reading) -> Iterator[str]:
    """The flags for what the page would offer with no question."""
    if reading.unread:
        yield _("Choose the worksheets with --sheet NAME, or --sheet all.")
    for sheet in [sheet for sheet in reading.worksheets.read if not sheet.kind][:1]:
        roles = sheet.roles if any(sheet.roles) else ["date", "side_a", "side_b", "result"]
        flag = "--columns=" + ",".join(role or "-" for role in roles)
        yield _("Say what each column holds, as in %(flag)s; --help lists them.") % {"flag": flag}
    if any(not game.day for game in reading.games) and not reading.questions.said("undated"):
        yield _("Games with no date count as today's. Give their day with --day.")
