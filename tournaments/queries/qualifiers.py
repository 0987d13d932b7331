"""Who plays a stage after the first: a function of the stage before it."""

from dataclasses import replace

from tournaments.engine import advance
from tournaments.engine.advance import Cut, Tie
from tournaments.engine.draw import snake
from tournaments.engine.facts import Facts
from tournaments.models import Settlement, Stage
from tournaments.queries.snapshot import Snapshot


def passed_over(snapshot: Snapshot, stage: Stage) -> frozenset[str]:
    """Those who had left when the next stage was drawn, and so take no place in it."""
    following = snapshot.after(stage)
    if following is None:
        return frozenset()
    return frozenset(following.passed_over) if following.started else snapshot.facts(stage).gone


def cut_of(snapshot: Snapshot, stage: Stage) -> Cut:
    """Who goes on from `stage`. From the last one, who wins."""
    places = stage.plan.advance or (None if snapshot.after(stage) else 1)
    return advance.cut(snapshot.facts(stage), passed_over(snapshot, stage), places)


def with_field(snapshot: Snapshot, stage: Stage, cut: Cut) -> Facts:
    """The facts of `stage`, with the field that `cut` gives it."""
    facts = snapshot.facts(stage)
    if not stage.format.is_bracket:
        return replace(facts, groups=snake(advance.by_place(cut.through), facts.plan.groups))
    seeds = advance.for_bracket(cut.through)
    for first, second in stage.swaps:
        seeds[first], seeds[second] = seeds[second], seeds[first]
    others = advance.by_place(cut.out) if facts.plan.consolation else ()
    return replace(facts, groups=(tuple(seeds),), others=tuple(others))


def open_ties(snapshot: Snapshot) -> list[tuple[Stage, Tie]]:
    """The ties that decide who goes on. A correction can open one in a stage left behind."""
    return [
        (stage, tie)
        for stage in snapshot.begun_stages
        if advance.is_over(snapshot.facts(stage))
        for tie in cut_of(snapshot, stage).ties
    ]


def standing_settlements(snapshot: Snapshot) -> list[Settlement]:
    """The lots and orders that can be undone. A play-off is taken back as its rounds are."""
    played_here = {round.play_off_id for round in snapshot.rounds}
    return [settlement for settlement in snapshot.settlements if settlement.pk not in played_here]
