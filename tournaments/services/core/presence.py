"""How the rounds already drawn follow when someone arrives, comes back or leaves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scoring.engine.notes import Note
from scoring.errors import Conflict
from scoring.services.results import restore
from tournaments.engine.dealing import group_for
from tournaments.engine.schedule import RoundPhase
from tournaments.models import Appearance, Match, Round
from tournaments.queries.drafts import draft
from tournaments.queries.schedule import open_to_change, rounds_in, spoilt_by_leaving, takes_entries
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.services.core import games, matches, rounds
from tournaments.services.core.action import Action


def follow_arrivals(action: Action, snapshot: Snapshot, came: Sequence[str]) -> None:
    if late := [each for each in came if each not in snapshot.facts(snapshot.stages[0]).entrants]:
        _join_the_field(snapshot, late)
        snapshot = Snapshot(action.tournament)
    stage = snapshot.current
    came = [entrant for entrant in came if entrant in snapshot.facts(stage).entrants]
    # A round robin owes them the matches instead, and a bracket has moved on without them.
    if came and stage.format.late_entry and not stage.format.meets_all:
        with _drawing_again(action, open_to_change(snapshot)):
            missed = [
                Appearance(round=round, entrant_id=entrant, pause=action.missed)
                for round in stage.rounds.filter(play_off=None)
                for entrant in came
            ]
            Appearance.objects.bulk_create(missed, ignore_conflicts=True)
        snapshot = Snapshot(action.tournament)
    # Forfeits in rounds that are over stand.
    playing, theirs = rounds_in(snapshot, RoundPhase.IN_PLAY), snapshot.matches_of(*came)
    theirs = [m for m in theirs if m.round in playing or _not_yet_due(snapshot, m.round)]
    _reopen_conceded(action, theirs)
    _resume_interrupted(action, theirs)


def follow_departures(action: Action, snapshot: Snapshot, left: Sequence[str]) -> None:
    spoilt = spoilt_by_leaving(snapshot, *left, in_play_too=action.redraw)
    with _drawing_again(action, spoilt):
        # They may hold a win over one who left first, in a match that neither will come to.
        theirs = [] if action.tournament.finished else snapshot.matches_of(*left)
        _reopen_conceded(action, [match for match in theirs if _not_yet_due(snapshot, match.round)])


def _not_yet_due(snapshot: Snapshot, round: Round) -> bool:
    """A league's match has no time of its own at which a side fails to appear."""
    in_league = snapshot.any_order(round) and round.stage_id == snapshot.current.pk
    return in_league or snapshot.is_ahead(round)


def _join_the_field(snapshot: Snapshot, entrants: Sequence[str]) -> None:
    stage = snapshot.current
    if not takes_entries(snapshot):
        raise Conflict(_("The field is fixed by now. To add to it, take back the rounds drawn."))
    groups = stage.groups or []
    for entrant in entrants:
        groups[group_for(snapshot.facts(stage), groups, entrant)].append(entrant)
    stage.save()


def _reopen_conceded(action: Action, its_matches: Sequence[MatchSnapshot]) -> None:
    """Opens matches that the program forfeited. Whoever is still gone then forfeits them again."""
    matches.reseat(
        action, {match.id: list(match.meeting.sides) for match in its_matches if match.conceded}
    )


def _resume_interrupted(action: Action, its_matches: Sequence[MatchSnapshot]) -> None:
    """Gives their hands back to games that were under way when a side left."""
    cut_short = [each.id for each in its_matches if not each.conceded]
    for match in Match.objects.filter(pk__in=cut_short, finished=True).select_related("round"):
        for link in games.links_of(match):
            last = link.game.changes.filter(before__isnull=False).first()
            if link.game.absent and last and last.values["by_host"]:
                restore(change=last, edit=action.edit)
        matches.follow_result(action, match)


@contextmanager
def _drawing_again(action: Action, spoilt: Sequence[Round]) -> Iterator[None]:
    """Takes back the last rounds for the length of the block. Each is then drawn on its own terms
    and date, for as far as the new field can fill them."""
    for round in reversed(spoilt):
        rounds.take_back(action, [round])
    yield
    for round in spoilt:
        snapshot = Snapshot(action.tournament)
        try:
            proposed = draft(snapshot)
        except Conflict as problem:
            if action.redraw and round == spoilt[0]:
                message = _(
                    "Nobody was withdrawn, because the round could not be drawn again: %(cause)s "
                    "Take the round back, withdraw them, and change the settings."
                )
                raise Conflict(message % {"cause": problem.message}, "redraw") from None
            return
        if proposed.stage.pk != round.stage_id:
            return
        new = rounds.publish(action, snapshot, proposed, round.target, round.best_of)
        new.notes = [*rounds.stored_notes([Note("drawn-again")]), *new.notes]
        new.date, new.reached = round.date, round.reached
        new.save()
        action.record("round-drawn", round=new.number)
