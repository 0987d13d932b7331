"""A laptop takes an event, by a link or from a file."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

from django.db import transaction
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import BadInput
from scoring.models import Club, Membership, Role, User
from scoring.services.accounts import adopt_clubs
from scoring.services.tokens import digest_of, new_secret
from scoring.services.writing import record, writing
from tournaments.exports import event_file
from tournaments.exports.loading import all_or_nothing, checked_id, records
from tournaments.exports.slips import (
    Offer,
    Outward,
    Request,
    check_editions,
    read_slip,
    slip_in_file,
)
from tournaments.install.backups import automatic
from tournaments.models import Handover, Loan, Tournament
from tournaments.models.tournament import MAX_BASE
from tournaments.services.event.rulebooks import drop_unused_rulebooks
from tournaments.services.handover import players
from tournaments.services.handover.calling import Line, may_be_called
from tournaments.services.handover.writer import set_writer
from tournaments.services.play.hall import note_printed
from tournaments.wording.handover import refusal

State = Loan.State
# Seconds that the server may need to write a large event.
WAIT = 60


@dataclass(frozen=True)
class Arrival:
    tournament: Tournament
    # The backup that holds this laptop's earlier copy, if that had anything of its own.
    replaced: Path | None


def take_by_link(link: str) -> Arrival:
    """After a cut, the same link may be tried again on the same laptop."""
    base, secret = _parts_of(link)
    with closing(Line(base)) as line:
        asked = line.call(reverse("handover-offer"), _json(Request(secret=secret)))
        offer = read_slip(Offer, asked)
        check_editions(server=offer.edition, laptop=event_file.EDITION)
        _check_not_ours(offer.tournament)
        loan = _loan_for(secret)
        request = _json(Request(secret=secret, ticket=loan.ticket))
        data = line.call(
            reverse("handover-take"), request, most_bytes=event_file.MAX_BYTES, wait=WAIT
        )
    return _arrive(event_file.read_content(data), loan, base)


def take_from_file(file: IO[bytes]) -> Arrival:
    return _arrive(event_file.read_content(file.read(event_file.MAX_BYTES + 1)), Loan(), None)


def _json(request: Request) -> bytes:
    return request.model_dump_json().encode()


def _parts_of(link: str) -> tuple[str, str]:
    """The server's address and the link's secret."""
    try:
        parts = urlsplit(link.strip())
        found = resolve(parts.path.rstrip("/."))
        base, secret = f"{parts.scheme}://{parts.netloc}", found.kwargs.get("secret", "")
        plain = base.isascii() and base.isprintable() and len(base) <= MAX_BASE
        if found.url_name == "handover-link" and parts.hostname and parts.port != 0 and plain:
            return base, Request(secret=secret).secret
    except (Resolver404, ValueError):
        pass
    message = _(
        "That is not a link for a laptop. On the server, open the event's desk, press "
        "“Take to a laptop” and copy the whole link."
    )
    raise BadInput(message, "link")


def _check_not_ours(tournament_id: str) -> None:
    open_ones = Handover.objects.filter(state__in=[Handover.State.OFFERED, Handover.State.AWAY])
    if open_ones.filter(tournament=tournament_id).exists():
        raise refusal("own-event")


@transaction.atomic
def _loan_for(secret: str) -> Loan:
    """Saved before the link is used up, so that the ticket outlasts a crash."""
    loan, _new = Loan.objects.get_or_create(
        link_digest=digest_of(secret), defaults={"ticket": new_secret()}
    )
    if loan.state != State.ASKED:
        raise refusal("here-already", tournament=str(loan.tournament_id))
    return loan


def _arrive(content: dict[str, Any], loan: Loan, base: str | None) -> Arrival:
    slip, tables = slip_in_file(Outward, content), content["tables"]
    check_editions(server=slip.edition, laptop=event_file.EDITION)
    reading = partial(all_or_nothing, partial(refusal, "damaged"))
    with reading():
        [event] = records(tables, "tournaments")
        _check_is_new(pk := checked_id(event["id"]), slip)
    # Outside, so that a failure here is not blamed on the file.
    replaced = automatic.keep("replaced") if _has_own_copy(pk) else None
    with reading():
        club = event_file.load_club(tables)
        with writing(club):
            _check_is_new(pk, slip)
            event_file.check_is_of(tables, club, pk)
            event_file.load_event(tables, club, pk, players.copy_roster(club, tables))
            players.follow_merges(club, slip.merged)
            drop_unused_rulebooks(club)
            Loan.objects.filter(tournament=pk, state__in=Loan.OPEN).update(state=State.RECLAIMED)
            tournament = _hold(pk, loan, slip, base)
            hosting.host.club_changed(club)
            record(club, None, "handover-taken", name=tournament.name)
        give_clubs_an_owner()
    return Arrival(tournament, replaced)


def _check_is_new(tournament_id: str, slip: Outward) -> None:
    _check_not_ours(tournament_id)
    if Loan.objects.filter(tournament=tournament_id, made_at__gte=slip.made_at).exists():
        raise refusal("here-already", tournament=tournament_id)


def _has_own_copy(tournament_id: str) -> bool:
    """The event is here, and may hold results that the server never got."""
    loan = Loan.objects.filter(tournament=tournament_id).first()
    given_back = loan and loan.state == State.RETURNED and not loan.trouble
    return not given_back and Tournament.objects.filter(pk=tournament_id).exists()


def _hold(tournament_id: str, loan: Loan, slip: Outward, base: str | None) -> Tournament:
    """The address by which the link came is known to work."""
    set_writer(tournament_id, "")
    loan.tournament = tournament = Tournament.objects.get(pk=tournament_id)
    loan.state, loan.marks, loan.made_at = State.HELD, [""], slip.made_at
    loan.handover, loan.key = slip.id, slip.key
    loan.server = base or (slip.server if may_be_called(slip.server) else "")
    loan.save()
    for printed in slip.printed:
        note_printed(tournament=tournament, base=printed)
    return tournament


def give_clubs_an_owner() -> None:
    """A taken event's club goes to the install's owner or, with none, to its only account."""
    adopt_clubs()
    users = User.objects.filter(is_superuser=True)[:1] or User.objects.all()[:2]
    if len(users) == 1:
        for club in Club.objects.filter(tournaments__loans__state=State.HELD).distinct():
            Membership.objects.get_or_create(
                club=club, user=users[0], defaults={"role": Role.OWNER}
            )
