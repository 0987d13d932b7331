"""Who plays a stage after the first: a function of the stage before it."""

from dataclasses import replace

from tournaments.engine import advance, seeding
from tournaments.engine.advance import Cut, Tie
from tournaments.engine.dealing import deal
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
    plan, before = facts.plan, snapshot.stages[stage.number - 2].plan
    if not stage.format.is_bracket:
        return replace(facts, groups=deal(facts, seeding.by_place(cut.through)))
    by_record = plan.seed_by == "record" and before.groups > 1
    if by_record:
        seeds = seeding.by_record(cut.through_by_record)
    else:
        seeds = seeding.by_group(cut.through, before.advance)
    for first, second in stage.swaps:
        seeds[first], seeds[second] = seeds[second], seeds[first]
    others = cut.out_by_record if by_record or plan.consolation_size else cut.out
    consoled = others[: plan.consolation_size] if plan.consolation else ()
    return replace(facts, groups=(tuple(seeds),), others=consoled)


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
