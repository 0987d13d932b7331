"""One action on a tournament: who takes it, their choices, and the results that it voids."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from scoring.access import not_found
from scoring.errors import Conflict
from scoring.models import Change, User
from scoring.services.editing import Edit
from scoring.services.writing import record
from tournaments.engine.facts import Pause
from tournaments.models import Entrant, Tournament
from tournaments.queries.handovers import why_locked
from tournaments.queries.snapshot import Snapshot


@dataclass
class Action:
    tournament: Tournament
    user: User | None
    reason: str = ""
    void_later: bool = False
    # What the rounds already drawn count as for those who arrive.
    missed: str = Pause.LOSS
    # The round in play has not begun, and is drawn again without those who leave.
    redraw: bool = False
    voided: list[dict[str, Any]] = field(default_factory=list)
    lines: list[Change] = field(default_factory=list)

    @cached_property
    def snapshot(self) -> Snapshot:
        """The tournament as the action finds it, under the lock."""
        return Snapshot(self.tournament)

    def reread(self, entrant: Entrant) -> Entrant:
        if entrant.pk not in self.snapshot.entrants:
            raise not_found()
        return self.snapshot.entrants[entrant.pk]

    @property
    def edit(self) -> Edit:
        """For what the action does to games."""
        return Edit(self.user, self.reason, by_host=True)

    def record(self, what: str, **values: Any) -> None:
        club, host = self.tournament.club, self.tournament.pk
        self.lines.append(record(club, self.user, what, host=host, reason=self.reason, **values))

    def conclude(self, *, only_matches: bool = False) -> None:
        """Renews the stamp. Refusing only here, at the end, can name all that would be voided."""
        if self.voided and not self.void_later:
            message = _(
                "This changes who plays, or whether they play, where there is already a result: "
                "%(matches)s. Nothing was changed. To go on, agree to void those results."
            )
            listed = "; ".join(match["label"] for match in self.voided)
            raise Conflict(message % {"matches": listed}, needs="void_later", matches=self.voided)
        self.tournament.stamp = self.tournament.next_stamp(same_layout=only_matches)
        self.tournament.save(update_fields=["stamp", "finished", "champion"])


def check_here(tournament: Tournament) -> None:
    """An event has one writer: the server, or the laptop that has taken it."""
    if tournament.run_on:
        raise Conflict(why_locked(tournament), run_on=tournament.run_on)


def check_open(tournament: Tournament) -> None:
    check_here(tournament)
    if tournament.closed:
        raise Conflict(why_locked(tournament))


def check_open_now(tournament_id: str) -> None:
    """For a caller who holds the lock, and has not read the tournament since."""
    check_open(Tournament.objects.only("closed", "run_on").get(pk=tournament_id))
