"""A match card's score, and a league's rules, in words."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.engine.figures import score_text
from tournaments.engine.cards import Card, read_card
from tournaments.engine.match import Verdict
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.models import League, Report


def division_name(number: int) -> str:
    names = [_("First division"), _("Second division"), _("Third division")]
    return (
        names[number - 1] if number <= len(names) else _("Division %(number)d") % {"number": number}
    )


def card_figures(card: Card) -> list[str]:
    """The home side first."""
    if card.absent:
        return [_("absent") if side in card.absent else "✓" for side in (1, 2)]
    return list(map(str, card.games_won))


def say_card(card: Card) -> str:
    return "–".join(card_figures(card))


def say_report(report: Report) -> str:
    return say_card(read_card(report.sheet))


def say_verdict(verdict: Verdict) -> str:
    """Empty while no game counts."""
    if not verdict.games:
        return ""
    score = score_text([verdict.games_won(side) for side in (1, 2)])
    return _("%(score)s by forfeit") % {"score": score} if verdict.forfeited else score


def describe_card(plan: Plan, system: PointSystem, *, is_cup: bool) -> Iterator[str]:
    if not (games := plan.games_per_match):
        return
    yield _("All the games of a match are played, and whoever wins more of them wins it.")
    if plan.singles:
        both = {"singles": plan.singles, "doubles": games - plan.singles}
        yield _("Singles: %(singles)d. Doubles: %(doubles)d.") % both
    if is_cup and plan.legs > 1:
        yield _("A tie has two legs, and is won on the games of both.")
    if plan.return_games:
        yield _("The second leg has %(count)d games.") % {"count": plan.return_games}
    if is_cup:
        yield _("If it is level, one more game decides.")
    elif games % 2 == 0:
        yield _("Level is a draw.")
    present, absent = system.forfeit_games or (games, 0)
    yield _("A team that does not come loses %(score)s.") % {"score": f"{absent}–{present}"}


def describe_league(league: League) -> Iterator[str]:
    if league.squad_least:
        yield _("A squad has at least %(count)d players.") % {"count": league.squad_least}
    if league.squad_most:
        yield _("A squad has at most %(count)d players.") % {"count": league.squad_most}
    if league.signings_close:
        yield _("The last day for signings is %(day)s.") % {
            "day": date_format(league.signings_close)
        }
    if league.transfers_each == 0:
        yield _("In this league nobody changes team during the season.")
    elif league.transfers_each:
        yield ngettext(
            "A player may change team once a season.",
            "A player may change team %(count)d times a season.",
            league.transfers_each,
        ) % {"count": league.transfers_each}
    if league.once_each:
        yield _("In a match, a player has at most one singles and one doubles.")
    if league.stands_after:
        yield ngettext(
            "A card that nobody answers stands after %(count)d hour.",
            "A card that nobody answers stands after %(count)d hours.",
            league.stands_after,
        ) % {"count": league.stands_after}
