"""One loss and out, with an optional match for third place and a consolation bracket."""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.engine.draw import gettext_noop
from tournaments.engine.formats import bracket
from tournaments.engine.formats.bracket import Fixture, Part, Source, Via
from tournaments.engine.plan import Plan

EMPTY = Source(Via.SEED, 0)


def fixtures(plan: Plan, count: int, others: int = 0) -> list[Fixture]:
    main = tree(seeds(1, count), Part.MAIN)
    final = main[-1] = replace(main[-1], winner_tier=1)
    extra = []
    if plan.third_place and final.depth > 1:
        first, second = (Source(Via.LOSER, source.of) for source in final.sources)
        extra.append(Fixture("third", Part.THIRD, 1, final.wave, (first, second), 4, 3, 3))
        # Whoever cannot go on to it is placed as if beaten there.
        main[-3:-1] = [replace(semi, loser_tier=4) for semi in main[-3:-1]]
    if plan.consolation:
        # Finalists need no consoling, nor do those who play for third place.
        deepest = final.depth - 1 - len(extra)
        entries = seeds(count + 1, others) if others > 1 else _first_losers(main, deepest)
        if len(entries) > 1:
            extra += _as_soon_as_can_be(_consolation(entries, plan.consolation_size), main)
    return bracket.in_two_legs(main + extra) if plan.legs > 1 else main + extra


def seeds(first: int, count: int) -> list[Source]:
    return [Source(Via.SEED, seed) for seed in range(first, first + count)]


def tree(entries: Sequence[Source], part: Part) -> list[Fixture]:
    """A single elimination of `entries`, best first, so that the best get the byes."""
    depths = bracket.depth_for(len(entries))
    column = [
        entries[seed - 1] if seed <= len(entries) else EMPTY
        for seed in bracket.seeding_order(2**depths)
    ]
    built = []
    for depth in range(1, depths + 1):
        tier = len(column) // 2 + 1
        made = [
            Fixture(f"{part}-{depths - depth + 1}-{number}", part, depth, depth, sources, tier)
            for number, sources in enumerate(zip(column[::2], column[1::2], strict=True), 1)
        ]
        column = [Source(Via.WINNER, fixture.key) for fixture in made]
        built += made
    return built


def _consolation(entries: Sequence[Source], size: int | None) -> list[Fixture]:
    """Where there is no room for all of them, it is for the best seeds."""
    if not size or size >= len(entries):
        return tree(entries, Part.CONSOLATION)
    best, pool = [Source(Via.BEST, rank) for rank in range(1, size + 1)], tuple(entries)
    return [
        replace(fixture, pool=pool) if fixture.depth == 1 else fixture
        for fixture in tree(best, Part.CONSOLATION)
    ]


def _first_losers(main: Sequence[Fixture], deepest: int) -> list[Source]:
    """A seed with a bye may lose a first match in round 2. They come later, so they come first."""
    byes = {fixture.key for fixture in main if EMPTY in fixture.sources}
    return [
        Source(Via.LOSER if fixture.depth == 1 else Via.FIRST_MATCH, fixture.key)
        for fixture in sorted(main, key=lambda fixture: -fixture.depth)
        if fixture.depth <= deepest
        and fixture.key not in byes
        and (fixture.depth == 1 or any(source.of in byes for source in fixture.sources))
    ]


def _as_soon_as_can_be(consolation: Sequence[Fixture], main: Sequence[Fixture]) -> list[Fixture]:
    waves: dict[str | int, int] = {fixture.key: fixture.wave for fixture in main}
    pooled = max((waves.get(source.of, 0) for source in consolation[0].pool), default=0)
    for fixture in consolation:
        feeders = max(waves.get(source.of, 0) for source in fixture.sources)
        ready = max(feeders, pooled)
        waves[fixture.key] = ready + (EMPTY not in fixture.sources)
    return [replace(fixture, wave=waves[fixture.key]) for fixture in consolation]


def fewest_matches(plan: Plan, count: int) -> int:
    """With under four, someone can lose a first match that is the final, or next to it."""
    leaves_some_out = any(fixture.pool for fixture in fixtures(plan, count))
    return 1 + (plan.consolation and count > 3 and not leaves_some_out)


FORMAT = bracket.bracket_format(
    fixtures,
    name="knockout",
    label=gettext_noop("Knockout"),
    options=("third_place", "consolation", "consolation_size", "seed_by", "legs", "return_games"),
    figures=("wins",),
    fewest_matches=fewest_matches,
)
