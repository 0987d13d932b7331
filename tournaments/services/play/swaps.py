"""Exchanging two entrants in a published draw."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.engine.notes import Note, refusal
from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.engine import by_hand
from tournaments.engine.draw import Pairing
from tournaments.models import Round, Tournament
from tournaments.queries.rounds import round_numbered
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core import matches
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.rounds import stored_notes
from tournaments.wording import refusing

ONLY_AT_FIRST = gettext_lazy(
    "A bracket can be rearranged only in its first round. Take back the later ones."
)


def swap_entrants(
    tournament: Tournament,
    user: User | None,
    number: int,
    first: str,
    second: str,
    void_later: bool = False,
) -> None:
    """Each takes the other's seat, or bye. A result at either table must be voided."""
    with changing(tournament, user, void_later=void_later) as action:
        snapshot = action.snapshot
        round = round_numbered(snapshot, number)
        if first == second or not {first, second} <= set(swappable(snapshot, round)):
            raise BadInput(_("Choose two different entrants who are in this round."), "entrants")
        if cause := why_no_swap(snapshot, round):
            raise Conflict(cause)
        # A forfeit that a withdrawal gave is otherwise voided unasked, and would change hands.
        round.matches.filter(appearances__entrant__in=[first, second]).update(conceded=False)
        if snapshot.stage_of(round).format.is_bracket:
            _swap_seeds(snapshot, round, first, second)
        else:
            with refusing(names=snapshot.entrants):
                _swap_seats(action, snapshot, round, {first: second, second: first})
        action.record("swapped", round=number, names=snapshot.names([first, second]))


def why_no_swap(snapshot: Snapshot, round: Round) -> str:
    """Empty if some of its entrants can change places."""
    stage = snapshot.stage_of(round)
    if round.play_off_id:
        return _("A play-off cannot be rearranged. Take it back instead.")
    return (
        str(ONLY_AT_FIRST) if stage.format.is_bracket and snapshot.facts(stage).rounds > 1 else ""
    )


def swappable(snapshot: Snapshot, round: Round) -> list[str]:
    placed = {entrant for match in snapshot.matches_in(round) for entrant in match.meeting.entrants}
    placed.update(entrant for entrant, _kind in snapshot.pauses[round.pk])
    return [key for key, entrant in snapshot.entrants.items() if key in placed and not entrant.gone]


def _swap_seeds(snapshot: Snapshot, round: Round, first: str, second: str) -> None:
    stage = snapshot.stage_of(round)
    seeds = list(snapshot.facts(stage).groups[0])
    if not {first, second} <= set(seeds):
        raise Conflict(ONLY_AT_FIRST)
    one, other = seeds.index(first), seeds.index(second)
    seeds[one], seeds[other] = second, first
    stage.groups, stage.swaps = [seeds], [*stage.swaps, [one, other]]
    stage.save()


def _swap_seats(action: Action, snapshot: Snapshot, round: Round, exchange: dict[str, str]) -> None:
    facts = snapshot.facts(snapshot.stage_of(round))
    if not any(exchange.keys() <= set(group) for group in facts.groups):
        raise refusal("other-groups", "entrants", entrants=list(exchange))
    matches.hand_over(action, snapshot.matches_in(round), exchange)
    swapped = Snapshot(action.tournament).matches_in(round)
    pairings = [Pairing(match.meeting.sides) for match in swapped]
    elsewhere = tuple(m for m in facts.meetings if m.round != snapshot.ordinals[round.pk])
    notes = [Note("by-hand"), *by_hand.repeats(replace(facts, meetings=elsewhere), pairings)]
    round.notes = stored_notes(notes)
    round.save()
