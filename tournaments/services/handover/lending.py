"""The server lets an event go to a laptop, or takes it back."""

import datetime
from typing import IO

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import Conflict
from scoring.models import User
from scoring.names import clean_text
from scoring.queries.merges import merged_into, standing_merges
from scoring.services.tokens import digest_of, new_secret
from scoring.services.writing import record, writing
from tournaments.exports import event_file
from tournaments.exports.slips import Offer, Outward, Request, check_editions
from tournaments.models import Hall, Handover, Tournament
from tournaments.queries.handovers import handover_of, handovers
from tournaments.services.core.action import check_here
from tournaments.services.handover.calling import may_be_called
from tournaments.services.handover.players import match_by_licence
from tournaments.services.handover.writer import set_writer
from tournaments.wording.handover import refusal

State = Handover.State
LINK_HOURS = 24


def make_link(tournament: Tournament, user: User | None, *, base: str, place: str = "") -> str:
    """The event stays here until the link is used. An earlier link stops working."""
    if not may_be_called(base):
        raise refusal("plain-http")
    secret, expires_at = new_secret(), timezone.now() + datetime.timedelta(hours=LINK_HOURS)
    with writing(tournament.club, records=False):
        _begin(tournament, place, link_digest=digest_of(secret), expires_at=expires_at)
        record(tournament.club, user, "handover-offered", name=tournament.name)
    return base + reverse("handover-link", args=[secret])


def withdraw_link(tournament: Tournament, user: User | None) -> None:
    with writing(tournament.club, records=False):
        check_here(fetch(Tournament.objects.all(), pk=tournament.pk))
        if _withdraw(tournament):
            record(tournament.club, user, "handover-withdrawn", name=tournament.name)


def lend_as_file(tournament: Tournament, user: User | None, *, place: str = "") -> None:
    """Nobody will tell us when the file is opened, so the event is away from now on."""
    with writing(tournament.club):
        _let_go(_begin(tournament, place), user)


def _begin(tournament: Tournament, place: str, **link: object) -> Handover:
    _check_may_go(tournament)
    _withdraw(tournament)
    return Handover.objects.create(tournament=tournament, place=clean_text(place, "place"), **link)


def _check_may_go(tournament: Tournament) -> None:
    current = fetch(Tournament.objects.all(), pk=tournament.pk)
    check_here(current)
    if current.league_id:
        raise refusal("league")
    if current.loans.exists():
        raise Conflict(_("This event came from a server. Only from there can it be taken again."))


def _withdraw(tournament: Tournament) -> bool:
    return bool(tournament.handovers.filter(state=State.OFFERED).update(state=State.WITHDRAWN))


def _let_go(handover: Handover, user: User | None) -> None:
    tournament = handover.tournament
    handover.state, handover.key_digest = State.AWAY, digest_of(_key_of(handover))
    handover.save(update_fields=["state", "key_digest", "ticket_digest"])
    set_writer(tournament.pk, Tournament.RunOn.LAPTOP)
    record(tournament.club, user, "handed-over", name=tournament.name)


def _key_of(handover: Handover) -> str:
    """Worked out, so that it can be sent again and is never stored."""
    return salted_hmac("handover", handover.pk, algorithm="sha256").hexdigest()


def with_link(secret: str) -> Handover:
    if not (handover := handovers().filter(link_digest=digest_of(secret)).first()):
        raise refusal("link-unknown")
    return handover


def check_unused(handover: Handover) -> None:
    if handover.state != State.OFFERED:
        raise refusal("link-revoked" if handover.state == State.WITHDRAWN else "link-used")
    if handover.expires_at and handover.expires_at <= timezone.now():
        raise refusal("link-expired")


def offer_for(request: Request) -> Offer:
    """What the link would bring. It changes nothing."""
    return Offer(tournament=with_link(request.secret).tournament_id)


def hand_over(request: Request) -> Handover:
    """Uses the link up. The laptop that did so may ask again, until it has sent anything."""
    check_editions(server=event_file.EDITION, laptop=request.edition)
    if not request.ticket:
        raise refusal("damaged")
    with writing(with_link(request.secret).tournament.club):
        handover, ticket = with_link(request.secret), digest_of(request.ticket)
        if not (handover.ticket_digest == ticket and is_unopened(handover)):
            check_unused(handover)
            _check_may_go(handover.tournament)
            handover.ticket_digest = ticket
            _let_go(handover, None)
    return handover


def is_unopened(handover: Handover) -> bool:
    """It is away, and no laptop has been heard from."""
    return handover.state == State.AWAY and not handover.mark


def write_event(handover: Handover, base: str, file: IO[bytes]) -> None:
    tournament = handover.tournament
    merges = standing_merges(tournament.club).values_list("values__gone", flat=True)
    now = {gone: merged_into(tournament.club, gone) for gone in merges if gone}
    slip = Outward(
        id=handover.pk,
        key=_key_of(handover),
        server=base if may_be_called(base) else "",
        made_at=handover.created_at,
        printed=Hall.of(tournament).printed,
        merged={gone: kept for gone, kept in now.items() if gone != kept},
    )
    event_file.write_with_club(tournament, file, handover=slip.model_dump(mode="json"))


def reclaim(tournament: Tournament, user: User | None) -> bool:
    """As last received; the laptop's key is revoked. Answers whether it was away."""
    with writing(tournament.club):
        if handover := handover_of(tournament, State.AWAY):
            end(handover, user, State.RECLAIMED)
            # In the event's own history too, since it may explain a missing result.
            record(tournament.club, user, "laptop-given-up", host=tournament.pk)
    return bool(handover)


def end(handover: Handover, user: User | None, state: str) -> None:
    """Call it under the club's lock."""
    tournament = handover.tournament
    handover.state, handover.snapshot = state, b""
    match_by_licence(handover)
    handover.save(update_fields=["state", "snapshot", "newcomers", "renamed"])
    set_writer(tournament.pk, "")
    what = "handover-returned" if state == State.RETURNED else "handover-reclaimed"
    record(tournament.club, user, what, name=tournament.name)
