"""The one way to change a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from scoring.access import fetch
from scoring.models import User
from scoring.names import clean_text
from scoring.services.writing import writing
from tournaments.models import Tournament
from tournaments.services.action import Action, check_open
from tournaments.services.flow import follow_through
from tournaments.wording import refusing


@contextmanager
def running(
    tournament: Tournament,
    user: User | None,
    *,
    reason: str = "",
    void_later: bool = False,
    even_closed: bool = False,
) -> Iterator[Action]:
    """Takes the lock and reads the tournament again; afterwards, all that is derived follows."""
    reason = clean_text(reason, "reason")
    with writing(tournament.club), refusing():
        current = fetch(Tournament.objects.all(), pk=tournament.pk)
        current.club = tournament.club
        if not even_closed:
            check_open(current)
        action = Action(current, user, reason, void_later)
        yield action
        follow_through(action)
        action.conclude()
    tournament.refresh_from_db()
