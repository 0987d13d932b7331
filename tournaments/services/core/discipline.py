"""What penalties set off: games decided anew, and expulsions."""

from django.db.models import Q

from scoring.models import Change
from tournaments.engine.sanctions import read_sanctions
from tournaments.models import Entrant, Match, MatchGame, Penalty
from tournaments.queries.history import changes_of
from tournaments.queries.reports import check_none_waits
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core import matches
from tournaments.services.core.action import Action
from tournaments.services.core.tables import seat_round


def follow_expulsions(action: Action, snapshot: Snapshot) -> bool:
    """Disqualifies those whose fouls expel them, and lets back those whose fouls no longer do."""
    due, changed = due_to_be_expelled(snapshot), False
    for entrant in snapshot.entrants.values():
        if entrant.pk in due and entrant.status != Entrant.Status.DISQUALIFIED:
            check_none_waits(match__appearances__entrant=entrant)
            action.record("expelled", name=entrant.name, entrant=entrant.pk, had_left=entrant.gone)
            entrant.status, entrant.sits_out = Entrant.Status.DISQUALIFIED, None
        elif not entrant.expelled or entrant.pk in due:
            continue
        elif _had_left(entrant):
            entrant.status = Entrant.Status.WITHDRAWN
        else:
            entrant.status, entrant.annulled_in = Entrant.Status.PLAYING, None
            action.record("returned", name=entrant.name)
        entrant.expelled, changed = entrant.pk in due, True
        entrant.save()
    return changed


def coming_back(snapshot: Snapshot) -> list[Entrant]:
    """The expelled whom the reconciler is about to let play again."""
    due = due_to_be_expelled(snapshot)
    pardoned = (each for each in snapshot.entrants.values() if each.expelled and each.pk not in due)
    return [each for each in pardoned if not _had_left(each)]


def due_to_be_expelled(snapshot: Snapshot) -> set[str]:
    return {foul.penalty.entrant_id for foul in snapshot.fouls if foul.brings.expels}


def _had_left(entrant: Entrant) -> bool:
    """Whether they were withdrawn already when they were last expelled."""
    lines = changes_of(entrant.tournament).filter(action="expelled", values__entrant=entrant.pk)
    return bool((last := lines.first()) and last.values["had_left"])


def follow_sanctions(action: Action, snapshot: Snapshot) -> bool:
    """Decides again each game whose sanctions have changed. Answers whether there was any."""
    changed = copy_sanctions(snapshot)
    played = {link.match_id for link in changed if link.game.finished and not link.game.absent}
    for match in Match.objects.filter(pk__in=played).select_related("round"):
        was_finished = match.finished
        reopened = not matches.follow_games(action, match).finished and was_finished
        seat_round(action.tournament, match.round, match if reopened else None)
    return bool(changed)


def copy_sanctions(snapshot: Snapshot) -> list[MatchGame]:
    """Answers the games that changed. One who no longer sits in a game leaves nothing on it."""
    given = snapshot.fouls_by_game
    links = MatchGame.objects.filter(Q(game__in=given) | Q(sanctions__isnull=False))
    links = links.filter(match__tournament=snapshot.tournament).select_related("game")
    changed, meetings = [], {match.id: match.meeting for match in snapshot.matches}
    for link in links:
        meeting, fouls = meetings[link.match_id], given.get(link.game_id, [])
        due = tuple(filter(None, (foul.sanction(meeting.sides) for foul in fouls)))
        left = [f.penalty.pk for f in fouls if f.penalty.entrant_id not in meeting.entrants]
        if left or due != read_sanctions(link.sanctions):
            Penalty.objects.filter(pk__in=left).update(game=None)
            link.sanctions = due or None
            link.save(update_fields=["sanctions"])
            changed.append(link)
    return changed


def revive_sanctions(snapshot: Snapshot, link: MatchGame, voided: Change) -> None:
    """A voided result that is being put back takes back with it the penalties given on it."""
    there = [each for each in snapshot.penalties if each.game_id == link.game_id]
    # Where the game has one like it, that one is meant: it was never lost, or was given again.
    unused = there + [each for each in snapshot.penalties if each.lapsed]
    marks = voided.values["place"].get("fouls", ())
    for mark in marks:
        if penalty := next((each for each in unused if each.mark == mark), None):
            unused.remove(penalty)
            penalty.game_id, penalty.place = link.game_id, [link.board, link.number]
            penalty.save(update_fields=["game", "place"])
    if marks:
        copy_sanctions(Snapshot(snapshot.tournament))
