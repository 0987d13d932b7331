"""Undoing a line of a club's history."""

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import Conflict
from scoring.models import Change, Club, Role, User
from scoring.services import clubs, deleted_games, house_rules, players, teams
from scoring.services.undoing import UNDO, Undoing, Undone, give_up_undoing
from scoring.services.writing import writing

# By the action that each undoes. `tournaments` adds its own at start-up.
KINDS: dict[str, type[Undoing]] = {
    "game-deleted": deleted_games.RestoringGame,
    "member-changed": clubs.RestoringMember,
    "player-deleted": players.RestoringPlayer,
    "rules-deleted": house_rules.RestoringRules,
    "team-deleted": teams.RestoringTeam,
}


def role_to_undo(change: Change) -> Role:
    return KINDS[change.action].needs if change.action in KINDS else Role.SECRETARY


def undoing_of(club: Club, change: Change) -> Undoing | None:
    """None if it has been undone, or did not keep what that takes."""
    kind = KINDS.get(change.action)
    return kind(club, change) if kind and UNDO in change.values else None


def undo_change(*, club: Club, user: User | None, change_id: int) -> Undone:
    with writing(club):
        change = fetch(club.changes.all(), pk=change_id)
        if change.undone:
            raise Conflict(_("This has been undone already."))
        if not (undoing := undoing_of(club, change)):
            raise Conflict(_("This change cannot be undone."))
        undoing.check()
        undone = undoing.carry_out(user)
        change.undone = True
        give_up_undoing(change)
    return undone
