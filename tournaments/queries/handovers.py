"""Whether an event is on a laptop, and what either end knows of it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from tournaments.models import Handover, Loan, Tournament
from tournaments.wording.handover import refusal


def handovers() -> QuerySet[Handover]:
    return Handover.objects.select_related("tournament__club").defer("snapshot")


def handover_of(tournament: Tournament, state: str) -> Handover | None:
    """The latest in that state."""
    return handovers().filter(tournament=tournament, state=state).first()


def loan_of(tournament: Tournament) -> Loan | None:
    """The latest. An event that has one came from a server."""
    return tournament.loans.first()


def with_questions(tournament: Tournament) -> Handover | None:
    """One that is over, and has left players to be looked at."""
    over = handovers().filter(tournament=tournament).exclude(state=Handover.State.AWAY)
    return over.exclude(newcomers=[], renamed={}).first()


def why_locked(tournament: Tournament) -> str:
    """Of one that is `locked`."""
    if tournament.run_on == Tournament.RunOn.SERVER:
        return _("This laptop keeps only a copy of this event. Changes are made on the server.")
    if not tournament.run_on:
        return _("This tournament is closed. Reopen it from its desk to change anything.")
    if (handover := handover_of(tournament, Handover.State.AWAY)) and handover.place:
        message = _("This event is being run on a laptop, at “%(place)s”. Changes are made there.")
        return message % {"place": handover.place}
    return _("This event is being run on a laptop in the hall. Changes are made there.")


@dataclass(frozen=True)
class Stay:
    """How an event stands with a laptop, whichever end this is."""

    tournament: Tournament
    # On the server, while a laptop has it.
    away: Handover | None
    loan: Loan | None

    @property
    def phase(self) -> str:
        return self.loan.state if self.loan else "away" if self.away else "here"

    @property
    def step(self) -> str:
        """Changes when its page has other buttons."""
        loan, away = self.loan, self.away
        further = (loan.sealed or loan.trouble == "older") if loan else away and away.mark
        return self.phase + "-on" * bool(further)

    @property
    def has_unsent(self) -> bool:
        """On a laptop. Once the loan is over, its stamp is kept only if all had got through."""
        if not (loan := self.loan):
            return False
        if loan.is_open:
            return loan.through_stamp != self.tournament.club.stamp
        return bool(loan.trouble) and not loan.through_stamp

    @property
    def why_locked(self) -> str:
        return why_locked(self.tournament)

    @property
    def trouble(self) -> str:
        return refusal(self.loan.trouble).message if self.loan and self.loan.trouble else ""

    @property
    def tone(self) -> str:
        if not self.loan or self.phase == Loan.State.LEAVING:
            return "warn"
        if self.phase == Loan.State.HELD and self.has_unsent and not self.loan.trouble:
            return ""
        return {"": "good", "unreachable": "warn", "no-answer": "warn"}.get(
            self.loan.trouble, "bad"
        )

    @property
    def stamp(self) -> str:
        """Changes when what the desk says of it does. Sending renews no club's stamp."""
        if loan := self.loan:
            minute = loan.through_at and f"{loan.through_at:%H%M}"
            return f"{loan.state}{loan.trouble}{loan.through_stamp}{minute}"
        return str(self.tournament.quiet_minutes) if self.away else ""

    @cached_property
    def players_to_check(self) -> int:
        handover = None if self.loan else with_questions(self.tournament)
        return len(handover.newcomers) + len(handover.renamed) if handover else 0


def stay_of(tournament: Tournament) -> Stay:
    if tournament.run_on == Tournament.RunOn.LAPTOP:
        return Stay(tournament, handover_of(tournament, Handover.State.AWAY), None)
    return Stay(tournament, None, loan_of(tournament))


def check_none_on_loan(tournaments: QuerySet[Tournament]) -> None:
    """At either end, for what would destroy an event from outside."""
    lent = Q(run_on=Tournament.RunOn.LAPTOP) | Q(loans__state__in=Loan.OPEN)
    if tournament := tournaments.filter(lent).first():
        message = _("“%(name)s” was taken to a laptop. It must be back on the server first.")
        raise Conflict(message % {"name": tournament})
