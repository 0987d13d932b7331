"""Exchanging two entrants in a published draw."""

from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.engine.notes import Note, refusal
from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.engine import by_hand
from tournaments.engine.draw import Pairing
from tournaments.models import Appearance, Round, Tournament
from tournaments.queries.rounds import round_numbered
from tournaments.queries.snapshot import Book
from tournaments.services.core import matches
from tournaments.services.core.action import Action
from tournaments.services.core.changing import running
from tournaments.services.core.rounds import stored_notes
from tournaments.wording import refusing


def swap_entrants(
    *,
    tournament: Tournament,
    user: User | None,
    number: int,
    first: str,
    second: str,
    void_later: bool = False,
) -> None:
    """Each takes the other's seat, or bye. A result at either table must be voided."""
    with running(tournament, user, void_later=void_later) as action:
        book = action.book
        round = round_numbered(book, number)
        if first == second or not {first, second} <= set(swappable(book, round)):
            raise BadInput(_("Choose two different entrants who are in this round."), "entrants")
        if round.play_off_id:
            raise Conflict(_("A play-off cannot be rearranged. Take it back instead."))
        # A forfeit that a withdrawal gave is otherwise voided unasked, and would change hands.
        round.matches.filter(appearances__entrant__in=[first, second]).update(conceded=False)
        if book.stage_of(round).format.is_bracket:
            _swap_seeds(book, round, first, second)
        else:
            with refusing(names=book.entrants):
                _swap_seats(action, book, round, {first: second, second: first})
        action.record("swapped", round=number, names=[book.name([first]), book.name([second])])


def swappable(book: Book, round: Round) -> list[str]:
    placed = {entrant for bout in book.bouts_in(round) for entrant in bout.meeting.entrants}
    placed.update(entrant for entrant, _kind in book.pauses[round.pk])
    return [key for key, entrant in book.entrants.items() if key in placed and not entrant.gone]


def _swap_seeds(book: Book, round: Round, first: str, second: str) -> None:
    stage = book.stage_of(round)
    seeds = list(book.facts(stage).groups[0])
    if book.facts(stage).rounds > 1 or not {first, second} <= set(seeds):
        raise Conflict(
            _("A bracket can be rearranged only in its first round. Take back the later ones.")
        )
    one, other = seeds.index(first), seeds.index(second)
    seeds[one], seeds[other] = second, first
    stage.groups, stage.swaps = [seeds], [*stage.swaps, [one, other]]
    stage.save()


def _swap_seats(action: Action, book: Book, round: Round, exchange: dict[str, str]) -> None:
    facts = book.facts(book.stage_of(round))
    if not any(exchange.keys() <= set(group) for group in facts.groups):
        raise refusal("other-groups", "entrants", entrants=list(exchange))
    pauses = [(exchange[e], kind) for e, kind in book.pauses[round.pk] if e in exchange]
    round.appearances.filter(match=None, entrant__in=exchange).delete()
    bouts = book.bouts_in(round)
    sides = {
        bout.id: [tuple(exchange.get(e, e) for e in side) for side in bout.meeting.sides]
        for bout in bouts
    }
    matches.reseat(
        action, {b.id: sides[b.id] for b in bouts if sides[b.id] != list(b.meeting.sides)}
    )
    Appearance.objects.bulk_create(
        Appearance(round=round, entrant_id=entrant, pause=kind) for entrant, kind in pauses
    )
    elsewhere = tuple(m for m in facts.meetings if m.round != book.ordinals[round.pk])
    pairings = [Pairing((one, other)) for one, other in sides.values()]
    notes = [Note("by-hand"), *by_hand.repeats(replace(facts, meetings=elsewhere), pairings)]
    round.notes = stored_notes(notes)
    round.save()
