"""What comes next in a tournament: the round that would be drawn, or the step to take first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.engine.notes import Refused
from scoring.errors import Conflict
from tournaments.engine.advance import Tie
from tournaments.engine.draw import Draw
from tournaments.engine.facts import Facts, Meeting, Rest
from tournaments.engine.match import judge
from tournaments.engine.stages import check_field
from tournaments.models import Stage
from tournaments.queries.qualifiers import cut_of, open_ties, with_field
from tournaments.queries.sides import names_of, sides_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording import listed, match_label, refusing


@dataclass(frozen=True)
class Draft:
    """Nothing is stored: the same facts and seed give the same draw again."""

    number: int
    stage: Stage
    facts: Facts
    draw: Draw

    @property
    def rounds_left(self) -> int:
        """With this one, if all goes as planned."""
        facts = self.facts
        return self.stage.format.length(facts.plan, len(facts.entrants)) - facts.rounds


def draft(snapshot: Snapshot) -> Draft:
    stage, facts = due_stage(snapshot)
    if stage.format.waits(facts.plan):
        refuse_while_open(snapshot, snapshot.stage_matches(stage))
    return _drawn(len(snapshot.rounds) + 1, stage, facts)


def _drawn(number: int, stage: Stage, facts: Facts) -> Draft:
    with refusing(Conflict):
        draw = stage.format.draw(facts)
    if not draw.pairings:
        raise Conflict(
            _(
                "Too few entrants are present to seat a table. "
                "Bring someone back, or close the event."
            )
        )
    return Draft(number, stage, facts, draw)


def drafts_to_publish(snapshot: Snapshot) -> Iterator[Draft]:
    """The next round; and where all are open at once, every round after it."""
    yield (last := draft(snapshot))
    stage, format = last.stage, last.stage.format
    terms = stage.usual_terms(snapshot.tournament)
    unplayed = judge([], terms, snapshot.system)
    while format.any_order(last.facts.plan):
        facts, drawn, number = last.facts, last.draw, last.number + 1
        ordinal = facts.rounds + 1
        meetings = (Meeting(ordinal, p.sides, terms, unplayed, p.key) for p in drawn.pairings)
        rests = (Rest(ordinal, entrant, kind, terms) for entrant, kind in drawn.rests)
        facts = replace(
            facts,
            rounds=ordinal,
            meetings=(*facts.meetings, *meetings),
            rests=(*facts.rests, *rests),
            sitting_out=frozenset(e.pk for e in snapshot.entrants.values() if e.sits_out == number),
        )
        if format.exhausted(facts):
            return
        yield (last := _drawn(number, stage, facts))


def due_stage(snapshot: Snapshot) -> tuple[Stage, Facts]:
    """The stage of the next round, with its field. Raises Conflict, with `needs`, if none is."""
    stage = snapshot.current
    facts = snapshot.facts(stage)
    if not stage.started:
        with refusing(Conflict):
            check_field([each.plan for each in snapshot.stages], len(facts.entrants))
        return stage, facts
    if earlier := snapshot.before(stage):
        _check_decided(snapshot, earlier)
    if not stage.format.exhausted(facts):
        return stage, facts
    if (following := snapshot.after(stage)) is None:
        raise Conflict(_("No round is left to draw."), needs="nothing")
    _check_decided(snapshot, stage)
    facts = with_field(snapshot, following, cut_of(snapshot, stage))
    try:
        following.format.check(facts.plan, len(facts.entrants))
    except Refused as refused:
        # Withdrawals may have spoilt the plan. Only too small a field stops play.
        if refused.field == "entrants":
            message = _("Too few entrants are left for the next stage. Close the tournament.")
            raise Conflict(message, needs="closing") from None
    return following, facts


def _check_decided(snapshot: Snapshot, stage: Stage) -> None:
    refuse_while_open(snapshot, [m for m in snapshot.matches if m.round.stage_id == stage.pk])
    if ties := cut_of(snapshot, stage).ties:
        message = _(
            "%(names)s are level on everything, and not all can go through. "
            "Settle it by a lot or a play-off."
        )
        names = listed(snapshot.names(ties[0].entrants))
        raise Conflict(message % {"names": names}, needs="tie", entrants=list(ties[0].entrants))


def refuse_while_open(snapshot: Snapshot, matches: Sequence[MatchSnapshot]) -> None:
    if missing := [match for match in matches if match.meeting.playable]:
        labels = "; ".join(labels_of(snapshot, missing[:8]))
        message = _("Results are missing: %(matches)s. Enter them, or record a forfeit.")
        raise Conflict(
            message % {"matches": labels + ("…" if len(missing) > 8 else "")},
            needs="results",
            tables=[match.table for match in missing],
        )


def labels_of(snapshot: Snapshot, matches: Sequence[MatchSnapshot]) -> list[str]:
    sides = sides_of(snapshot.tournament, (match.id for match in matches))
    return [
        match_label(b.round.number, b.table, names_of(sides[b.id]), b.meeting.key) for b in matches
    ]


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
