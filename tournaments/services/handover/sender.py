"""Sending results home. It runs beside a laptop's server, in another process than its pages."""

import logging
import time
from collections.abc import Callable
from itertools import cycle
from typing import cast

from django.db import DatabaseError
from django.urls import reverse

from tournaments.exports.differences import difference, mark_of
from tournaments.exports.slips import Homeward, Receipt, read_slip
from tournaments.models import Loan, Tournament
from tournaments.services.handover import returning
from tournaments.services.handover.calling import PATIENCE, Line
from tournaments.wording.handover import Refused

logger = logging.getLogger(__name__)

# Seconds: between snapshots, between signs of life, and after a refusal that will not soon pass.
GAP, QUIET, SLOW_RETRY = 3, 60, 60
PASSING = ("unreachable", "no-answer", "no-base")
# It rests so many times as long as it worked, which leaves the processor to the desk.
REST = 3
# However bad the connection, twelve hours cost no more than 10 MB and 700 bytes a second: 40 MB.
ALLOWANCE, BYTES_A_SECOND = 10_000_000, 700
# Seconds that the server may need to check a large snapshot.
WAIT = 45
# Most installs never hold an event, and look for one only once in so many turns.
IDLE_TURNS = 3


class Sender:
    """For one loan. All that it holds in memory can be lost, at the cost of one whole snapshot."""

    def __init__(self, loan: Loan, clock: Callable[[], float] = time.monotonic) -> None:
        self.line, self.clock = Line(loan.server, loan.key), clock
        self.state, self.stamp, self.mark = "", "", ""
        # The server's, while we are in touch with it.
        self.receipt: Receipt | None = None
        # By digest: the present one, and those that the server may have.
        self.snapshots: dict[str, bytes] = {}
        self.credit: float = ALLOWANCE
        self.not_before = self.called_at = clock()

    def turn(self, loan: Loan) -> None:
        """Sends, if there is anything to send and it is time."""
        began = self.clock()
        if loan.state != self.state:
            # The organizer has pressed a button and is waiting.
            self.state, self.receipt, self.stamp = loan.state, None, ""
            self.not_before, self.credit = began, max(self.credit, ALLOWANCE / 2)
        has_news = _event(loan).club.stamp != self.stamp or not self._is_all_there()
        if began < self.not_before or not (has_news or began >= self.called_at + QUIET):
            return
        sent, worked, pause = self.line.bytes_sent, time.thread_time(), GAP
        self.credit = min(ALLOWANCE, self.credit + (began - self.called_at) * BYTES_A_SECOND)
        try:
            self.send(loan)
        except Refused as refused:
            self.receipt, pause = None, GAP if refused.cause in PASSING else SLOW_RETRY
            returning.note_trouble(loan, refused.cause)
        self.credit -= self.line.bytes_sent - sent
        rest = REST * (time.thread_time() - worked)
        self.called_at = self.clock()
        self.not_before = self.called_at + max(pause, rest, -self.credit / BYTES_A_SECOND)

    def _is_all_there(self) -> bool:
        return bool(
            self.receipt and self.state == Loan.State.HELD and self.receipt.mark == self.mark
        )

    def send(self, loan: Loan) -> None:
        # With no connection this fails at once, and no snapshot is made for nothing.
        receipt = self.receipt or self._call(loan, returning.slip_of(loan))
        if receipt.returned:
            return
        if (stamp := _event(loan).club.stamp) != self.stamp:
            snapshot = returning.snapshot_of(_event(loan))
            self.stamp, self.mark = stamp, mark_of(snapshot)
            self.snapshots[self.mark] = snapshot
        wanted = receipt.mark, self.mark
        self.snapshots = {mark: self.snapshots[mark] for mark in wanted if mark in self.snapshots}
        if receipt.mark == self.mark and loan.state == Loan.State.HELD:
            self._call(loan, returning.slip_of(loan, self.mark))
        elif returning.issue(loan, self.mark):
            slip = returning.slip_of(loan, self.mark)
            slip.base = receipt.mark if receipt.mark in self.snapshots else ""
            slip.steps = difference(self.snapshots.get(slip.base, b""), self.snapshots[self.mark])
            self._call(loan, slip)

    def _call(self, loan: Loan, slip: Homeward) -> Receipt:
        path, body = reverse("handover-send", args=[loan.handover]), slip.model_dump_json().encode()
        answer = self.line.call(path, body, wait=WAIT if slip.steps else PATIENCE)
        self.receipt = receipt = read_slip(Receipt, answer)
        is_all = slip.mark and receipt.mark == slip.mark
        returning.note_receipt(loan, receipt, self.stamp if is_all else "")
        return receipt


def _event(loan: Loan) -> Tournament:
    return cast(Tournament, loan.tournament)


class Senders:
    """One for each event that this laptop holds."""

    def __init__(self) -> None:
        self._by_key: dict[str, Sender] = {}
        self._turns = cycle(range(IDLE_TURNS))

    def turn(self) -> None:
        if next(self._turns) and not self._by_key:
            return
        loans = Loan.objects.filter(state__in=Loan.OPEN).exclude(server="")
        now = {loan.key: loan for loan in loans.select_related("tournament__club")}
        for key in self._by_key.keys() - now.keys():
            self._by_key.pop(key).line.close()
        for key, loan in now.items():
            sender = self._by_key[key] = self._by_key.get(key) or Sender(loan)
            try:
                sender.turn(loan)
            except DatabaseError:
                raise
            except Exception:
                # Its thread must outlive this, or the rest of the day would stay in the hall.
                logger.exception("Results could not be sent to the server")
                sender.not_before = sender.clock() + SLOW_RETRY
