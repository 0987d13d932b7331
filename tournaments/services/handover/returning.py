"""The laptop's account of what it has sent, and giving the event back."""

import io
from typing import IO

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import User
from scoring.services.writing import record, writing
from tournaments.exports import event_file
from tournaments.exports.differences import mark_of
from tournaments.exports.slips import MAX_MARKS, Homeward, Receipt
from tournaments.models import Hall, Loan, Tournament
from tournaments.queries.handovers import loan_of
from tournaments.services.handover.writer import set_writer

State = Loan.State
# The refusals after which the server is writing.
FINAL = {"reclaimed": State.RECLAIMED, "given-back": State.RETURNED}


def give_back(tournament: Tournament, user: User | None) -> None:
    """It takes no more changes from now, and goes as soon as the server can be reached."""
    with writing(tournament.club, records=False):
        if (loan := _open_loan(tournament)).state == State.HELD:
            _move(loan, State.LEAVING, loan.trouble)
            record(tournament.club, user, "handover-leaving", name=tournament.name)


def give_back_as_file(tournament: Tournament, user: User | None) -> None:
    """From now on the file can be downloaded, so there is no keeping the event."""
    with writing(tournament.club, records=False):
        give_back(tournament, user)
        issue(_open_loan(tournament), mark_of(snapshot_of(tournament)))


def keep_here(tournament: Tournament, user: User | None) -> None:
    with writing(tournament.club, records=False):
        if (loan := _open_loan(tournament)).sealed:
            message = _("The event has left already. Take it again once it is on the server.")
            raise Conflict(message)
        if loan.state == State.LEAVING:
            _move(loan, State.HELD, loan.trouble)
            record(tournament.club, user, "handover-kept", name=tournament.name)


def _open_loan(tournament: Tournament) -> Loan:
    """Locked, as the sender takes no club's lock to number a snapshot."""
    if not (loan := tournament.loans.select_for_update().filter(state__in=Loan.OPEN).first()):
        raise Conflict(_("This laptop does not have this event to give back."))
    return loan


def _move(loan: Loan, state: str, trouble: str) -> None:
    """Call it under the club's lock."""
    open_one = Loan.objects.filter(pk=loan.pk, state__in=Loan.OPEN)
    if open_one.update(state=state, trouble=trouble, number=F("number") + 1):
        set_writer(str(loan.tournament_id), "" if state == State.HELD else Tournament.RunOn.SERVER)


def snapshot_of(tournament: Tournament) -> bytes:
    event_file.write_snapshot(tournament, file := io.BytesIO())
    return file.getvalue()


def issue(loan: Loan, mark: str) -> bool:
    """Numbers a snapshot before it leaves. False if the loan has moved on since it was read."""
    first, *since = loan.marks
    now = {
        "number": loan.number + 1,
        "marks": [first, *[*since, mark][1 - MAX_MARKS :]],
        "sealed": loan.state == State.LEAVING,
    }
    return _update(loan, **now)


def _update(loan: Loan, **values: object) -> bool:
    if done := Loan.objects.filter(pk=loan.pk, state=loan.state, number=loan.number).update(
        **values
    ):
        vars(loan).update(values)
    return bool(done)


def slip_of(loan: Loan, mark: str = "") -> Homeward:
    slip = Homeward(
        id=loan.handover,
        marks=loan.marks,
        mark=mark,
        last=loan.sealed,
        number=loan.number,
        confirmed=loan.confirmed,
    )
    if loan.sealed and loan.tournament:
        slip.printed = Hall.of(loan.tournament).printed
    return slip


def write_file(tournament: Tournament, file: IO[bytes]) -> None:
    if not ((loan := loan_of(tournament)) and loan.sealed):
        raise Conflict(_("First press “Give it back as a file”."))
    slip = slip_of(loan, loan.marks[-1]).model_dump(mode="json")
    event_file.write_snapshot(tournament, file, handover=slip)


def note_receipt(loan: Loan, receipt: Receipt, stamp: str) -> None:
    """`stamp` is the club's, if the server now has the event as it then was."""
    now: dict[str, object] = {"trouble": "", "number": max(loan.number, receipt.number)}
    if receipt.mark in loan.marks:
        now |= {"confirmed": receipt.number, "marks": loan.marks[loan.marks.index(receipt.mark) :]}
    if stamp:
        now |= {"through_at": timezone.now(), "through_stamp": stamp}
    _update(loan, **now)
    if receipt.returned:
        # Unless it is sealed, this is a backup of the laptop that gave it back.
        _end(loan, State.RETURNED, "" if loan.sealed else "given-back")


def note_trouble(loan: Loan, cause: str) -> None:
    """Only a refusal that means another writer stops the hall. After any other, play goes on."""
    if cause in FINAL:
        _end(loan, FINAL[cause], cause)
    elif loan.trouble != cause:
        Loan.objects.filter(pk=loan.pk, state__in=Loan.OPEN).update(trouble=cause)


def _end(loan: Loan, state: str, trouble: str) -> None:
    if tournament := loan.tournament:
        had_all = loan.through_stamp == tournament.club.stamp
        with writing(tournament.club, records=False):
            _move(loan, state, trouble)
            if not had_all:
                Loan.objects.filter(pk=loan.pk).update(through_stamp="")
