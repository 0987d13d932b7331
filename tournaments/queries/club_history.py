"""A club's history outside its tournaments: its decisions, and what became of finished games."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from scoring.models import Change, Club
from scoring.queries.history import tell
from scoring.queries.listing import games_of_club, summarize
from tournaments.queries.history import HistoryLine
from tournaments.wording import versus
from tournaments.wording.history import say_action


def changes_of(club: Club) -> QuerySet[Change]:
    """The latest first. Ordinary hands are left to each game's own page."""
    decided = Q(before__isnull=True) & ~Q(action__in=["game-started", "game-claimed"])
    corrected = Q(game__isnull=False, before__finished=True) | Q(action="game-deleted")
    return club.changes.filter(decided | corrected, host="").select_related("user")


def entries(club: Club, changes: Iterable[Change]) -> list[HistoryLine]:
    changes = list(changes)
    games = games_of_club(club).filter(pk__in={change.game_id for change in changes})
    sides = {each.game.pk: [side[0] for side in each.sides] for each in summarize(games, club)}

    def sentence(change: Change) -> str:
        if change.before is None:
            return say_action(change.action, change.values)
        names = sides.get(change.game_id or "") or change.values.get("sides", ())
        return f"{versus(names)}. {tell(change, names)}"

    return [HistoryLine(change, sentence(change)) for change in changes]
