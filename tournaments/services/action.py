"""One action on a tournament: who takes it, and the later results that it would void."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import User
from scoring.models.ids import new_stamp
from scoring.services.editing import Edit
from scoring.services.writing import record
from tournaments import stamps
from tournaments.models import Tournament


@dataclass
class Action:
    tournament: Tournament
    user: User | None
    reason: str = ""
    void_later: bool = False
    voided: list[dict[str, Any]] = field(default_factory=list)

    @property
    def edit(self) -> Edit:
        """For what the action does to games."""
        return Edit(self.user, self.reason, by_host=True)

    def record(self, what: str, **values: Any) -> None:
        tournament = self.tournament
        record(tournament.club, self.user, what, host=tournament.pk, reason=self.reason, **values)

    def conclude(self, *, only_matches: bool = False) -> None:
        """Refusing here, at the end, rolls everything back and can name all that is affected."""
        if self.voided and not self.void_later:
            message = _(
                "This changes who plays, or whether they play, where there is already a result: "
                "%(matches)s. Nothing was changed. To go on, agree to void those results."
            )
            listed = "; ".join(match["label"] for match in self.voided)
            raise Conflict(message % {"matches": listed}, needs="void_later", matches=self.voided)
        stamp = self.tournament.stamp
        self.tournament.stamp = stamps.after_a_result(stamp) if only_matches else new_stamp()
        self.tournament.save(update_fields=["stamp", "finished", "champion"])


def check_open(tournament: Tournament) -> None:
    if tournament.closed:
        raise Conflict(_("This tournament is closed. Reopen it from its desk to change anything."))
