"""The one way to change a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scoring.access import fetch
from scoring.models import User
from scoring.names import clean_text
from scoring.services.writing import writing
from tournaments.models import Tournament
from tournaments.services.core.action import Action, check_here, check_open
from tournaments.services.core.reconcile import reconcile
from tournaments.services.core.setup import Setup
from tournaments.wording import refusing


@contextmanager
def changing(
    tournament: Tournament,
    user: User | None,
    *,
    reason: str = "",
    even_closed: bool = False,
    **choices: Any,
) -> Iterator[Action]:
    """Takes the lock and reads the tournament again. The block records a fact, and every
    consequence is drawn when it ends. `choices` are fields of `Action`."""
    reason = clean_text(reason, "reason")
    with writing(tournament.club), refusing():
        current = fetch(Tournament.objects.all(), pk=tournament.pk)
        current.club = tournament.club
        (check_here if even_closed else check_open)(current)
        action = Action(current, user, reason, **choices)
        before = Setup.of(action.snapshot)
        yield action
        reconcile(action, before)
        action.conclude()
    tournament.new_lines.extend(action.lines)
    tournament.refresh_from_db()
