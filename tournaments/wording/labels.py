"""What to call formats, groups, matches and games."""

from collections.abc import Sequence
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.engine.draw import Format
from tournaments.engine.facts import Pause
from tournaments.engine.formats.bracket import FIRST, Part
from tournaments.engine.formats.registry import format_of
from tournaments.engine.match import Verdict
from tournaments.engine.plan import Plan
from tournaments.models import Round


def format_label(format: Format) -> str:
    return _(format.label)


def describe_plans(plans: Sequence[Plan]) -> str:
    return " → ".join(map(_describe_plan, plans))


def _describe_plan(plan: Plan) -> str:
    details = [
        plan.groups > 1 and _("%(count)d groups") % {"count": plan.groups},
        plan.legs > 1 and _("%(count)d legs") % {"count": plan.legs},
        plan.games_per_match and _("%(count)d games a match") % {"count": plan.games_per_match},
        plan.pairing == "schedule" and _("on a fixed schedule"),
        plan.consolation and _("with a consolation bracket"),
        plan.advance and _("top %(count)d") % {"count": plan.advance},
        plan.advance_extra and _("and %(count)d of the rest") % {"count": plan.advance_extra},
    ]
    return ", ".join(str(part) for part in (format_label(format_of(plan)), *details) if part)


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(most)s and %(last)s") % {"most": ", ".join(names[:-1]), "last": names[-1]}


def versus(sides: Sequence[str]) -> str:
    return _("%(first)s against %(second)s") % {"first": sides[0], "second": listed(sides[1:])}


def group_label(number: int) -> str:
    return _("Group %(name)s") % {"name": ascii_uppercase[number - 1] if number <= 26 else number}


def fixture_label(key: str) -> str:
    """Empty outside a bracket. A key reads part, rounds from the part's end, number."""
    if not key:
        return ""
    if key.endswith(FIRST):
        return _("%(tie)s, first leg") % {"tie": fixture_label(key.removesuffix(FIRST))}
    part, _dash, place = key.partition("-")
    left = int(place.partition("-")[0] or 0)
    if part == Part.MAIN:
        # Spanish has a word for each of these: octavos, dieciseisavos and so on.
        names = [_("Final"), _("Semi-final"), _("Quarter-final")]
        names += [_("Last 16"), _("Last 32"), _("Last 64"), _("Last 128")]
        return names[left - 1] if left <= len(names) else _("Last %(count)d") % {"count": 2**left}
    # Each from its last round backwards; the last name serves for all before it.
    by_part: dict[str, tuple[str, ...]] = {
        Part.THIRD: (_("Third place"),),
        Part.UPPER: (_("Winners' final"), _("Winners' semi-final"), _("Winners' bracket")),
        Part.LOWER: (_("Losers' final"), _("Losers' semi-final"), _("Losers' bracket")),
        Part.FINAL: (_("Replayed final"), _("Grand final")),
        Part.CONSOLATION: (_("Consolation final"), _("Consolation")),
    }
    return by_part.get(part, ("",))[: max(left, 1)][-1]


def _where(round_number: int, table: int | None, key: str) -> list[str]:
    parts = [_("Round %(number)d") % {"number": round_number}, fixture_label(key)]
    if table:
        parts.append(_("Table %(number)d") % {"number": table})
    return [part for part in parts if part]


def match_label(round_number: int, table: int | None, sides: Sequence[str], key: str = "") -> str:
    return f"{' · '.join(_where(round_number, table, key))} ({versus(sides)})"


def game_label(round: Round, table: int | None, key: str, board: int, number: int) -> str:
    at = None if round.at_own_venues else round.table_of(table, board)
    parts = _where(round.number, at, key)
    if board > round.usual_boards:
        parts.append(_("Deciding game"))
    elif round.card:
        words = _("Game %(number)d of %(most)d")
        parts.append(words % {"number": board, "most": round.usual_boards})
    elif round.best_of > 1:
        parts.append(_("Game %(number)d of %(most)d") % {"number": number, "most": round.best_of})
    return " · ".join(parts)


def missing_tables(round: Round, table: int | None, verdict: Verdict) -> str:
    """What a squads' match still waits for, once some of it is in."""
    if round.card or round.boards == 1 or table is None or not (verdict.played and verdict.due):
        return ""
    if verdict.due[0][0] > round.boards:
        return _("Level: a deciding game is due at table %(table)d") % {"table": table}
    tables = [str(round.table_of(table, board)) for board, _number in verdict.due]
    said = ngettext("Table %(tables)s is missing", "Tables %(tables)s are missing", len(tables))
    return said % {"tables": listed(tables)}


def pause_label(pause: Pause) -> str:
    return {
        Pause.BYE: _("bye, counted as a win"),
        Pause.REST: _("rests"),
        Pause.ABSENT: _("not playing"),
        Pause.HALF: _("absent, counted as a draw"),
        Pause.LOSS: _("absent, counted as a loss"),
    }[pause]


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
