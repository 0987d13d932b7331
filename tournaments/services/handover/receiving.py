"""The server takes in what a laptop sends, over the network or as a file."""

import zlib
from functools import partial
from typing import IO

from django.utils import timezone
from django.utils.crypto import constant_time_compare

from scoring import hosting
from scoring.models import User
from scoring.services.tokens import digest_of
from scoring.services.writing import writing
from tournaments.exports import event_file
from tournaments.exports.differences import mark_of, patched
from tournaments.exports.loading import Tables, all_or_nothing
from tournaments.exports.slips import Homeward, Receipt, check_editions, slip_in_file
from tournaments.models import Handover, Tournament
from tournaments.queries.handovers import handovers
from tournaments.services.event.rulebooks import drop_unused_rulebooks
from tournaments.services.handover import players
from tournaments.services.handover.lending import end
from tournaments.services.handover.writer import set_writer
from tournaments.services.play.hall import note_printed
from tournaments.wording.handover import refusal

State = Handover.State


def opened_by(handover_id: str, key: str) -> Handover:
    handover = handovers().filter(pk=handover_id).first()
    if not (handover and constant_time_compare(handover.key_digest, digest_of(key))):
        raise refusal("key-unknown")
    return handover


def hear(handover: Handover, slip: Homeward) -> Receipt:
    """A repeat, or one that has been overtaken, changes nothing."""
    _check_sender(handover, slip)
    if slip.steps is not None and _is_news(handover, slip):
        snapshot = _whole(handover, slip)
        tables, kept = event_file.read_content(snapshot)["tables"], zlib.compress(snapshot, 1)
        with writing(handover.tournament.club):
            handover = _reread(handover, slip)
            if _is_news(handover, slip):
                _store(handover, None, slip, tables, kept)
    elif handover.state == State.AWAY and slip.mark and slip.mark == handover.mark:
        _note_heard(handover.tournament)
    returned = handover.state == State.RETURNED
    return Receipt(number=handover.number, mark=handover.mark, returned=returned)


def receive_file(
    tournament: Tournament, user: User | None, *, file: IO[bytes], even_older: bool = False
) -> None:
    """With `even_older`, the organizer prefers it to results that its laptop does not know of."""
    content = event_file.read_content(file.read(event_file.MAX_BYTES + 1))
    slip = slip_in_file(Homeward, content)
    with writing(tournament.club):
        if not (handover := handovers().filter(tournament=tournament, pk=slip.id).first()):
            raise refusal("other-event")
        if handover.state == State.RETURNED:
            raise refusal("given-back")
        _check_sender(handover, slip, even_older=even_older)
        _store(handover, user, slip.model_copy(update={"last": True}), content["tables"], b"")


def _reread(handover: Handover, slip: Homeward) -> Handover:
    handover = handovers().get(pk=handover.pk)
    _check_sender(handover, slip)
    return handover


def _check_sender(handover: Handover, slip: Homeward, *, even_older: bool = False) -> None:
    """The laptop must know of the snapshot that is here, unless it is we who have gone back."""
    if slip.id != handover.pk:
        raise refusal("other-event")
    if handover.state == State.RECLAIMED:
        raise refusal("reclaimed")
    knows = handover.mark in slip.marks
    if handover.state == State.RETURNED and not knows:
        raise refusal("given-back")
    if not (knows or handover.number < slip.confirmed or even_older):
        raise refusal("older")
    # An older laptop's rows are read as an older export's are.
    check_editions(server=event_file.EDITION, laptop=max(slip.edition, event_file.EDITION))


def _is_news(handover: Handover, slip: Homeward) -> bool:
    return handover.state == State.AWAY and (slip.last or slip.number > handover.number)


def _whole(handover: Handover, slip: Homeward) -> bytes:
    stored = Handover.objects.filter(pk=handover.pk, mark=slip.base)
    base = stored.values_list("snapshot", flat=True).first() if slip.base else None
    if slip.base and not base:
        raise refusal("no-base")
    snapshot = patched(
        zlib.decompress(base) if base else b"", slip.steps or [], event_file.MAX_BYTES
    )
    if len(snapshot) <= event_file.MAX_BYTES and mark_of(snapshot) != slip.mark:
        raise refusal("damaged")
    return snapshot


def _store(
    handover: Handover, user: User | None, slip: Homeward, tables: Tables, snapshot: bytes
) -> None:
    tournament, club = handover.tournament, handover.tournament.club
    with all_or_nothing(partial(refusal, "damaged")):
        event_file.check_is_of(tables, club, tournament.pk)
        ids, names = players.take_in(handover, tables)
        event_file.load_event(tables, club, tournament.pk, ids)
        players.drop_unnamed(handover, set(ids.values()))
        if names:
            hosting.host.names_changed(club, names)
            hosting.host.club_changed(club)
        drop_unused_rulebooks(club)
        handover.number, handover.mark, handover.snapshot = slip.number, slip.mark, snapshot
        handover.save(update_fields=["number", "mark", "snapshot", "newcomers", "renamed"])
        set_writer(tournament.pk, Tournament.RunOn.LAPTOP)
        if slip.last:
            tournament.refresh_from_db(fields=["name", "finished"])
            end(handover, user, State.RETURNED)
            for base in () if tournament.finished else slip.printed:
                note_printed(tournament=tournament, base=base)


def _note_heard(tournament: Tournament) -> None:
    """Nothing has changed in the hall. Only the pages' word on how fresh they are does."""
    with writing(tournament.club, records=False):
        away = Tournament.objects.filter(pk=tournament.pk, run_on=Tournament.RunOn.LAPTOP)
        if current := away.first():
            away.update(heard_at=timezone.now(), stamp=current.next_stamp(same_layout=True))
