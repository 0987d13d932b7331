"""Who plays a stage after the first: a function of the stage before it."""

from dataclasses import replace

from tournaments.engine import advance
from tournaments.engine.advance import Cut, Tie
from tournaments.engine.draw import snake
from tournaments.engine.facts import Facts
from tournaments.models import Settlement, Stage
from tournaments.queries.snapshot import Book


def passed_over(book: Book, stage: Stage) -> frozenset[str]:
    """Those who had left when the next stage was drawn, and so take no place in it."""
    following = book.after(stage)
    if following is None:
        return frozenset()
    return frozenset(following.passed_over) if following.started else book.facts(stage).gone


def cut_of(book: Book, stage: Stage) -> Cut:
    """Who goes on from `stage`. From the last one, who wins."""
    places = stage.plan.advance or (None if book.after(stage) else 1)
    return advance.cut(book.facts(stage), passed_over(book, stage), places)


def with_field(book: Book, stage: Stage, cut: Cut) -> Facts:
    """The facts of `stage`, with the field that `cut` gives it."""
    facts = book.facts(stage)
    if not stage.format.is_bracket:
        return replace(facts, groups=snake(advance.by_place(cut.through), facts.plan.groups))
    seeds = advance.for_bracket(cut.through)
    for first, second in stage.swaps:
        seeds[first], seeds[second] = seeds[second], seeds[first]
    others = advance.by_place(cut.out) if facts.plan.consolation else ()
    return replace(facts, groups=(tuple(seeds),), others=tuple(others))


def open_ties(book: Book) -> list[tuple[Stage, Tie]]:
    """The ties that decide who goes on. A correction can open one in a stage left behind."""
    return [
        (stage, tie)
        for stage in book.begun_stages
        if advance.is_over(book.facts(stage))
        for tie in cut_of(book, stage).ties
    ]


def standing_settlements(book: Book) -> list[Settlement]:
    """The lots and orders that can be undone. A play-off is taken back as its rounds are."""
    played_here = {round.play_off_id for round in book.rounds}
    return [settlement for settlement in book.settlements if settlement.pk not in played_here]
