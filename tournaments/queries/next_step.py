"""The one next step in a tournament."""

from dataclasses import dataclass

from scoring.errors import Conflict
from tournaments.engine.advance import Tie
from tournaments.models import Stage
from tournaments.queries.drafts import due_stage
from tournaments.queries.qualifiers import open_ties
from tournaments.queries.snapshot import Snapshot


@dataclass(frozen=True)
class Step:
    """`name` is one of: entrants, blocked, draw, results, tie, finished."""

    name: str
    message: str = ""
    # The stage of the round that can be drawn now, be it ahead of the results.
    stage: Stage | None = None
    ties: tuple[Tie, ...] = ()


def next_step(snapshot: Snapshot) -> Step:
    if snapshot.tournament.closed:
        return Step("finished")
    if not snapshot.entrants:
        return Step("entrants")
    playing = any(match.meeting.playable for match in snapshot.matches)
    ties = tuple(tie for _stage, tie in open_ties(snapshot))
    if snapshot.tournament.finished:
        return Step("finished", ties=ties)
    if ties:
        return Step("tie", ties=ties)
    try:
        stage, facts = due_stage(snapshot)
    except Conflict as problem:
        return Step("results") if playing else Step("blocked", problem.message)
    if playing:
        return Step("results", stage=None if stage.format.waits(facts.plan) else stage)
    return Step("draw", stage=stage)
