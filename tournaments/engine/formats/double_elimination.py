"""Two losses and out: whoever loses in the upper bracket drops into the lower one."""

from dataclasses import replace

from tournaments.engine.draw import gettext_noop
from tournaments.engine.formats import bracket, knockout
from tournaments.engine.formats.bracket import Fixture, Part, Source, Via
from tournaments.engine.plan import Plan


def fixtures(plan: Plan, count: int, others: int = 0) -> list[Fixture]:
    upper = knockout.tree(knockout.seeds(1, count), Part.UPPER)
    depths = upper[-1].depth
    losers = [
        [Source(Via.LOSER, fixture.key) for fixture in upper if fixture.depth == depth]
        for depth in range(1, depths + 1)
    ]
    lower = _lower_bracket(losers)
    # Whoever cannot go on after a loss is placed as if beaten where they would have dropped.
    tiers = {source.of: fixture.loser_tier for fixture in lower for source in fixture.sources}
    upper = [replace(fixture, loser_tier=tiers.get(fixture.key, 2)) for fixture in upper]
    challenger = Source(Via.WINNER, lower[-1].key) if lower else losers[0][0]
    finalists = Source(Via.WINNER, upper[-1].key), challenger
    finals = [Fixture("final-2-1", Part.FINAL, 1, 2 * depths, finalists, 2)]
    if plan.replay_final:
        again = Source(Via.WINNER, "final-2-1"), Source(Via.FIRST_LOSS, "final-2-1")
        finals.append(Fixture("final-1-1", Part.FINAL, 2, 2 * depths + 1, again, 2))
    finals[-1] = replace(finals[-1], winner_tier=1)
    return upper + lower + finals


def _lower_bracket(losers: list[list[Source]]) -> list[Fixture]:
    """Its survivors play each other, then those who have just dropped, and so on by turns."""
    depths = 2 * (len(losers) - 1)
    column, shifts = losers[0], [0]
    built: list[Fixture] = []
    for depth in range(1, depths + 1):
        if depth % 2:
            pairs = list(zip(column[::2], column[1::2], strict=True))
            shifts = [shift >> 1 for shift in shifts]
        else:
            dropped = losers[depth // 2]
            shifts.append(_farthest_shift(shifts, len(dropped)))
            pairs = [(dropped[line ^ shifts[-1]], source) for line, source in enumerate(column)]
        left = depths - depth + 1
        made = [
            Fixture(f"{Part.LOWER}-{left}-{number}", Part.LOWER, depth, depth + 1, pair, 2 + left)
            for number, pair in enumerate(pairs, 1)
        ]
        column = [Source(Via.WINNER, fixture.key) for fixture in made]
        built += made
    return built


def _farthest_shift(earlier: list[int], lines: int) -> int:
    """A loser drops to their own line XOR a shift. Those they have beaten dropped by the earlier
    shifts, and the higher the bit in which two shifts differ, the later the two can meet."""
    return max(range(lines), key=lambda s: sorted((s ^ other).bit_length() for other in earlier))


FORMAT = bracket.bracket_format(
    fixtures,
    name="double-elimination",
    label=gettext_noop("Double elimination"),
    options=("replay_final",),
    figures=("wins", "lost"),
    fewest_matches=lambda plan, count: 2,
)
