"""Publishing rounds, dating them, adding a table to one, and taking them back."""

import datetime
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.access import fetch, not_found
from scoring.engine.notes import Note
from scoring.errors import BadInput, Conflict, Problem, Stale
from scoring.models import User
from scoring.services.days import check_day
from tournaments.engine import by_hand
from tournaments.engine.match import Side
from tournaments.engine.stages import check_number
from tournaments.install.backups import automatic
from tournaments.install.bulk_sql import one_moment
from tournaments.models import Match, Round, Tournament
from tournaments.queries.drafts import Draft, drafts_to_publish, due_stage
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.rounds import round_numbered
from tournaments.queries.schedule import begun_matches, can_add_match
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.core.progress import Progress, unwatched
from tournaments.services.core.rounds import publish, save_matches, stored_notes, take_back
from tournaments.wording import refusing


@dataclass(frozen=True)
class Manual:
    """A round as the organizer sets it."""

    matches: Sequence[Sequence[Side]]
    byes: Sequence[str] = ()


def publish_round(
    tournament: Tournament,
    user: User | None,
    *,
    number: int | None = None,
    manual: Manual | None = None,
    target: int | None = None,
    best_of: int | None = None,
    seen: str | None = None,
    progress: Progress = unwatched,
) -> Round:
    """`number` is the round meant, so that a repeat draws nothing more. `seen` is the fingerprint
    of the draft that the organizer looked at. A league's whole schedule is published at once."""
    foreseen = {}
    if not tournament.rounds.filter(number=number or 0).exists():
        automatic.keep_if_changed("draw")
        foreseen = {} if manual else _foresee(tournament, progress)
    with changing(tournament, user) as action:
        check_number("target", target)
        check_number("best_of", best_of)
        snapshot = action.snapshot
        if number is not None and 1 <= number <= len(snapshot.rounds):
            return snapshot.rounds[number - 1]
        if number not in (None, len(snapshot.rounds) + 1):
            message = _("The next round is number %(next)d.") % {"next": len(snapshot.rounds) + 1}
            raise Conflict(message, "number")
        if manual:
            drafts = [manual_draft(snapshot, manual)]
        else:
            drafts = foreseen.get(action.tournament.stamp) or _drafts(snapshot, progress)
        if seen is not None and seen != by_hand.fingerprint(drafts[0].draw):
            raise Stale(_("Something changed since this draft was made. Here is the new one."))
        published = []
        for proposed in drafts:
            published.append(publish(action, snapshot, proposed, target, best_of))
            progress("rounds-saved", len(published), len(drafts))
        action.record("round-set" if manual else "round-drawn", round=published[0].number)
    return published[0]


def _foresee(tournament: Tournament, progress: Progress) -> dict[str, list[Draft]]:
    """Draws before the lock is taken. The drafts hold for as long as the stamp that is their key.

    A refusal is left to be made under the lock.
    """
    with suppress(Problem), refusing(), one_moment():
        current = fetch(Tournament.objects.all(), pk=tournament.pk)
        return {current.stamp: _drafts(Snapshot(current), progress)}
    return {}


def _drafts(snapshot: Snapshot, progress: Progress) -> list[Draft]:
    drafts = []
    for proposed in giving_way(drafts_to_publish(snapshot)):
        drafts.append(proposed)
        if len(drafts) > 1:
            progress("rounds-drawn", len(drafts), max(len(drafts), drafts[0].rounds_left))
    return drafts


def manual_draft(snapshot: Snapshot, manual: Manual) -> Draft:
    stage, facts = due_stage(snapshot)
    with refusing(names=snapshot.entrants):
        draw = by_hand.check_round(facts, manual.matches, manual.byes)
    return Draft(len(snapshot.rounds) + 1, stage, facts, draw)


def add_match(
    tournament: Tournament, user: User | None, *, number: int, sides: Sequence[Side]
) -> Match:
    """One more table in a published round. Whatever the round counted as for them is dropped."""
    with changing(tournament, user) as action, refusing(names=action.snapshot.entrants):
        snapshot = action.snapshot
        round = round_numbered(snapshot, number)
        if not can_add_match(snapshot, round):
            raise Conflict(
                _("Only a round of the stage in play takes one more table, and not in a bracket.")
            )
        facts = snapshot.facts(snapshot.current)
        pairings = by_hand.check_matches(facts, [sides], field="sides")
        entrants = [entrant for side in sides for entrant in side]
        places = round.appearances.filter(entrant__in=entrants)
        if seated := places.exclude(match=None).first():
            message = _("%(name)s already has a match in round %(round)d.")
            raise Conflict(message % {"name": seated.entrant, "round": number}, "sides")
        places.delete()
        save_matches(action.tournament, round, pairings, after=len(snapshot.matches_in(round)))
        # These notes would now be untrue of them.
        kept = [n for n in round.notes if set(entrants).isdisjoint(n["values"].get("entrants", ()))]
        round.notes = kept + stored_notes([Note("table-added"), *by_hand.repeats(facts, pairings)])
        round.save()
        action.record("table-added", round=number, names=[snapshot.name(side) for side in sides])
    return round.matches.latest("position")


def take_back_round(
    tournament: Tournament, user: User | None, *, number: int, reason: str = ""
) -> None:
    """Its results go to the history. A play-off is taken back whole."""
    with changing(tournament, user, reason=reason, void_later=True) as action:
        rounds = action.snapshot.rounds
        round_numbered(action.snapshot, number)
        if number != len(rounds):
            message = _("Only the last round can be taken back. Start with round %(last)d.")
            raise Conflict(message % {"last": len(rounds)})
        play_off = rounds[-1].play_off
        rounds = list(play_off.rounds.all()) if play_off else rounds[-1:]
        if begun_matches(action.snapshot, rounds) and not action.reason:
            message = _("This round has results. Give a reason for taking it back.")
            raise BadInput(message, "reason")
        take_back(action, rounds)


def date_rounds(
    tournament: Tournament, user: User | None, *, dates: Mapping[int, datetime.date | None]
) -> None:
    """Sets the days of rounds, which `dates` gives by number. Their games follow."""
    for number, day in dates.items():
        if day:
            check_day(day, f"round_{number}")
    with changing(tournament, user) as action:
        rounds = list(action.tournament.rounds.filter(number__in=dates))
        if len(rounds) < len(dates):
            raise not_found()
        if moved := [round for round in rounds if round.date != dates[round.number]]:
            for round in moved:
                round.date = dates[round.number]
            Round.objects.bulk_update(moved, ["date"])
            action.record("rounds-dated")
