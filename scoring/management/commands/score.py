import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils.translation import gettext as _

from scoring.engine.presets import PRESETS
from scoring.errors import Problem
from scoring.sheets.games import Scored, ScoredFile, score_file
from scoring.sheets.text import Unreadable, read_bytes
from scoring.wording import game_as_json, say, side_name

REFUSED, UNREADABLE = 1, 2


class Command(BaseCommand):
    help = "Scores a sheet (CSV, XLSX or JSON). Exits with 1 if a game is refused, 2 if unreadable."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the sheet, or - for standard input")
        parser.add_argument(
            "--rules",
            choices=list(PRESETS),
            default="cuban",
            metavar="PRESET",
            help=f"for games that name no rules: {', '.join(PRESETS)} (default: cuban)",
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            scored = score_file(_read(options["file"]), PRESETS[options["rules"]])
        except Unreadable as problem:
            self.stderr.write(problem.message)
            if options["json"]:
                self.stdout.write(json.dumps(_as_json(problem)))
            sys.exit(UNREADABLE)
        self._report(scored, as_json=options["json"])
        if any(isinstance(game, Problem) for game in scored.games):
            sys.exit(REFUSED)

    def _report(self, scored: ScoredFile, *, as_json: bool) -> None:
        if as_json:
            games = [_as_json(game) for game in scored.games]
            self.stdout.write(json.dumps(games if scored.is_list else games[0]))
        for number, game in enumerate(scored.games, 1):
            title = _("Game %(number)s") % {"number": number}
            if isinstance(game, Scored):
                for row in game.skipped:
                    remark = _("Line %(line)s was read as a remark, and not scored.")
                    self.stderr.write(remark % {"line": row.line})
                if not as_json:
                    self.stdout.write("\n".join([title] * scored.is_list + _as_text(game)) + "\n\n")
            elif not as_json:
                hand = game.details.get("hand")
                where = [title] * scored.is_list
                where += [_("Hand %(number)s") % {"number": hand}] if hand else []
                self.stderr.write(". ".join([*where, game.message]))


def _read(path: str) -> bytes:
    if path == "-":
        return read_bytes(sys.stdin.buffer)
    try:
        with open(path, "rb") as file:
            return read_bytes(file)
    except FileNotFoundError as error:
        raise Unreadable(_("There is no file called %(path)s.") % {"path": path}) from error
    except OSError as error:
        message = _("%(path)s cannot be opened: %(cause)s.")
        raise Unreadable(message % {"path": path, "cause": error.strerror}) from error


def _as_json(game: Scored | Problem) -> dict[str, Any]:
    if isinstance(game, Problem):
        return {"error": {"hand": game.details.get("hand"), "message": game.message}}
    return game_as_json(game.state, sides=game.names)


def _as_text(game: Scored) -> list[str]:
    state = game.state
    names = [side_name(side, game.names) for side in range(1, state.rules.sides + 1)]
    rows = [["", *names, ""]]
    for number, award in enumerate(state.awards, 1):
        points = [str(each or "-") for each in award.points]
        if award.breaks_run and award.winner:
            points[award.winner - 1] = "0"
        rows.append([str(number), *points, say(award.reason, sides=names)])
    rows.append([_("Total"), *map(str, state.totals), ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in rows]
    if state.winner is None:
        verdict = _("Not finished: the game is to %(target)s.")
        return [*lines, verdict % {"target": state.rules.target}]
    verdict = _("Won by %(side)s. Pollona!") if state.pollona else _("Won by %(side)s.")
    return [*lines, verdict % {"side": names[state.winner - 1]}]
