"""The reconciler: every consequence of a fact, drawn in one place and one order."""

from tournaments.engine import advance
from tournaments.engine.facts import Pause
from tournaments.engine.formats import bracket
from tournaments.engine.formats.bracket import Part
from tournaments.engine.match import Side
from tournaments.engine.schedule import RoundPhase
from tournaments.models import Appearance, Match, Round, Stage
from tournaments.queries.qualifiers import cut_of, with_field
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core import matches
from tournaments.services.core.action import Action
from tournaments.services.core.discipline import follow_expulsions, follow_sanctions
from tournaments.services.core.presence import follow_arrivals, follow_departures
from tournaments.services.core.rounds import drop_empty_rounds, save_field
from tournaments.services.core.setup import Setup, follow_setup
from tournaments.services.core.tables import seat_round
from tournaments.services.core.waiting_list import admit_waiting


def reconcile(action: Action, before: Setup) -> None:
    """After an action: first what its change sets off, then what the results give."""
    snapshot = Snapshot(action.tournament)
    if follow_expulsions(action, snapshot):
        snapshot = Snapshot(action.tournament)
    now = Setup.of(snapshot)
    if follow_setup(snapshot, before, now):
        snapshot = Snapshot(action.tournament)
    came = [key for key, playing in now.playing.items() if playing and not before.playing.get(key)]
    # Withdrawn, or taken off the list.
    left = [key for key, _was in before.playing.items() - now.playing.items() if key not in came]
    if left and snapshot.rounds:
        follow_departures(action, snapshot, left)
    elif left:
        admit_waiting(action)
    if came and snapshot.rounds:
        follow_arrivals(action, Snapshot(action.tournament), came)
    follow_results(action, Snapshot(action.tournament) if came or left else snapshot)


def reconcile_result(action: Action, match: Match) -> None:
    """After a game's result, which is most often one of many and needs no more than its match."""
    was_finished = match.finished
    matches.follow_result(action, match)
    decides = was_finished or (match.finished and _may_decide_more(match))
    moved = decides and follow_results(action, Snapshot(action.tournament))
    action.conclude(only_matches=not moved)


def _may_decide_more(match: Match) -> bool:
    tournament, round = match.tournament, match.round
    later = tournament.rounds.filter(number__gt=round.number)
    if round.play_off_id or (later if match.key else later.exclude(stage=round.stage_id)).exists():
        return True
    undecided = tournament.matches.filter(finished=False)
    # A correction can revive a fixture, which is then drawn after the one that it feeds.
    if match.key and undecided.exclude(round=round).exists():
        return True
    undecided = undecided.filter(round=round).exclude(key=Part.THIRD)
    return not undecided.exclude(key__startswith=Part.CONSOLATION).exists()


def follow_results(action: Action, snapshot: Snapshot) -> bool:
    """Sanctions, later stages, brackets, forfeits, tables, the round in play and the end. Answers
    whether more changed than the matches' results.

    Each step may upset the next, so after any write the snapshot is read again.
    """
    tournament, moved = action.tournament, False
    while _take_a_step(action, snapshot):
        snapshot, moved = Snapshot(tournament), True
    for round in {each.round for each in snapshot.matches if not (each.table or each.finished)}:
        seat_round(tournament, round)
    if reached := [r.pk for r in snapshot.rounds if not r.reached and not snapshot.is_ahead(r)]:
        moved = bool(Round.objects.filter(pk__in=reached).update(reached=True))
    stage = snapshot.current
    facts, is_last = snapshot.facts(stage), snapshot.after(stage) is None
    all_played = set(snapshot.phases.values()) == {RoundPhase.DONE}
    tournament.finished = tournament.closed or (is_last and all_played and advance.is_over(facts))
    tournament.champion_id = None
    if stage.started and (is_last or tournament.closed):
        tournament.champion_id = advance.champion(facts, ended=tournament.finished)
    return moved


def _take_a_step(action: Action, snapshot: Snapshot) -> bool:
    if follow_sanctions(action, snapshot):
        return True
    for stage in snapshot.begun_stages:
        steps = _follow_field, _follow_bracket, _follow_first_legs
        if any(step(action, snapshot, stage) for step in steps):
            return True
    return _concede_for_the_gone(action, snapshot)


def _follow_field(action: Action, snapshot: Snapshot, stage: Stage) -> bool:
    if (earlier := snapshot.before(stage)) is None:
        return False
    facts, cut = snapshot.facts(stage), cut_of(snapshot, earlier)
    due = with_field(snapshot, stage, cut)
    if stage.format.is_bracket:
        if (due.groups, due.others) == (facts.groups, facts.others):
            return False
        save_field(stage, due)
        return True
    # Elsewhere rounds stay as drawn: a newcomer just takes the place of whoever drops out.
    had, has = set(facts.entrants), set(due.entrants)
    if not cut.decided or had == has:
        return False
    leaving = [entrant for entrant in facts.entrants if entrant not in has]
    arriving = [entrant for entrant in due.entrants if entrant not in had]
    heirs = dict(zip(leaving, arriving, strict=True))
    stage.groups = [[heirs.get(e or "", e) for e in group] for group in facts.groups]
    stage.save()
    matches.hand_over(action, snapshot.stage_matches(stage), heirs)
    return True


def _follow_bracket(action: Action, snapshot: Snapshot, stage: Stage) -> bool:
    if not stage.format.is_bracket:
        return False
    slots = {slot.fixture.key: slot for slot in stage.format.slots(snapshot.facts(stage))}
    changed, needless = {}, []
    for each in snapshot.stage_matches(stage):
        slot = slots[each.meeting.key]
        sides: list[Side] = [(entrant,) if entrant else () for entrant in slot.sides]
        if slot.walkover:
            needless.append(each.id)
        elif sorted(sides) != sorted(each.meeting.sides):
            changed[each.id] = sides
    first = snapshot.rounds_of(stage)[0]
    seated = {entrant for each in snapshot.matches_in(first) for entrant in each.meeting.entrants}
    byes = bracket.opening_byes(list(slots.values()), seated)
    if not (changed or needless) and byes == [entrant for entrant, _ in snapshot.pauses[first.pk]]:
        return False
    first.appearances.filter(match=None).delete()
    if changed or needless:
        for match in Match.objects.filter(pk__in=needless).select_related("round"):
            matches.delete(action, match)
        matches.reseat(action, changed)
        drop_empty_rounds(action)
    else:
        Appearance.objects.bulk_create(
            Appearance(round=first, entrant_id=entrant, pause=Pause.REST) for entrant in byes
        )
    return True


def _follow_first_legs(action: Action, snapshot: Snapshot, stage: Stage) -> bool:
    """A return leg is decided on the games of both, so it keeps a copy of the first's."""
    if not (stage.format.is_bracket and stage.plan.legs > 1):
        return False
    meetings = {each.meeting.key: each.meeting for each in snapshot.stage_matches(stage)}
    changed = False
    for match in Match.objects.filter(round__stage=stage, round__play_off=None):
        first, back = (
            meetings.get(stage.format.first_leg(stage.plan, match.key)),
            meetings[match.key],
        )
        if first and first.verdict.finished and set(first.sides) == set(back.sides):
            won = [first.verdict.games_won(first.sides.index(side) + 1) for side in back.sides]
            if won != match.first_leg:
                match.first_leg, changed = won, True
                matches.follow_games(action, match)
    return changed


def _concede_for_the_gone(action: Action, snapshot: Snapshot) -> bool:
    gone = {entrant.pk for entrant in snapshot.entrants.values() if entrant.gone}
    absent = {
        each.id: [n for n, side in enumerate(each.meeting.sides, 1) if not gone.isdisjoint(side)]
        for each in snapshot.matches
        if each.meeting.playable and not gone.isdisjoint(each.meeting.entrants)
    }
    for match in Match.objects.filter(pk__in=absent).select_related("round"):
        matches.concede(action, match, absent[match.pk])
    return bool(absent)
