"""All that is settled about a league, as one value; and the published ones to start from."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.models import League, Tournament

CRITERIA = ("match_points", "game_difference", "games_won", "head_to_head")
# The fields of `League` that its rules' form has, and that its next season keeps.
OWN = (
    "keeps_points",
    "stands_after",
    "promoted",
    "squad_least",
    "squad_most",
    "signings_close",
    "transfers_each",
    "once_each",
)


@dataclass(frozen=True)
class LeagueTerms:
    """The plan and the points are those of each division."""

    plan: Plan
    system: PointSystem
    own: dict[str, Any] = field(default_factory=dict)


class Published(NamedTuple):
    name: str
    sentence: str
    terms: LeagueTerms


def terms_of_league(league: League, division: Tournament) -> LeagueTerms:
    own = {name: getattr(league, name) for name in OWN}
    return LeagueTerms(division.stages.all()[0].plan, division.system, own)


def _terms(games: int, points: PointSystem, singles: int = 0, **own: Any) -> LeagueTerms:
    plan = Plan("round-robin", legs=2, league=True, boards=1, games_per_match=games)
    usual = {"keeps_points": False, "stands_after": 72, "promoted": 2}
    return LeagueTerms(replace(plan, singles=singles), points, usual | own)


def published_leagues() -> dict[str, Published]:
    """By the key in its address. docs/leagues.md says what each source gives."""
    usual = PointSystem(CRITERIA, (2, 1, 0))
    return {
        "twelve": Published(
            _("Twelve games a match"),
            _("A match ends 8–4 or 6–6. Divisions, with promotion. As in Gran Canaria."),
            _terms(12, usual, keeps_points=True),
        ),
        "federation": Published(
            _("A federation's league"),
            _("Squads of 10 to 14, and one change of team a season. As in Murcia."),
            _terms(12, usual, keeps_points=True, squad_least=10, squad_most=14, transfers_each=1),
        ),
        "singles": Published(
            _("Six singles and three doubles"),
            _("3 points for a win, and 1 for losing 5–4. As in Solihull."),
            _terms(9, PointSystem(CRITERIA, (3, 1, 0), narrow_loss_points=1), 6, once_each=True),
        ),
        "per-game": Published(
            _("A point for every game"),
            _("Nine games, and 2 more points for the win. A forfeit is 4–5. As in Leek."),
            _terms(9, replace(usual, match_points_per_game=1, forfeit_games=(5, 4))),
        ),
        "registered": Published(
            _("Twelve registered players"),
            _("Home and away, and each player for one team only. As in Guisborough."),
            _terms(9, usual, squad_most=12, transfers_each=0),
        ),
    }
