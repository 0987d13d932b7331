"""What can happen, but is more often a slip of the finger."""

from collections.abc import Sequence
from math import prod

from scoring.engine.game import GameState
from scoring.engine.hand import Award
from scoring.engine.notes import Note
from scoring.engine.rules import Rules

# The count that about one hand in a thousand passes, by set and by how many players are counted.
RARE_COUNT = {
    6: {1: 45, 2: 65, 3: 85, 4: 105},
    9: {1: 100, 2: 145, 3: 210, 4: 270},
}


def rare_count(rules: Rules) -> int:
    # Players who draw can end up with most of the set, however few they are.
    return rules.worth(RARE_COUNT[rules.set][4 if rules.drawing else rules.counted_seats])


def _rare_with_extras(rules: Rules) -> int:
    # Where a hand pays little, an everyday multiplier takes it past the rare count.
    times = 1 if rules.pays == "pips" else prod(bonus.multiplier for bonus in rules.bonuses)
    return rare_count(rules) * times + sum(bonus.points for bonus in rules.bonuses)


def unusual(state: GameState, award: Award) -> Note | None:
    """What is worth a second look before the hand is saved, though it can happen."""
    rules = state.rules
    if award.breaks_run:
        return None
    if rules.has_extras and award.reason.code == "points" and not award.counted:
        # A row of a paper has its extras in it, so its count is not known.
        written = award.reason.values["points"]
        if written > _rare_with_extras(rules) + max(rules.premiums, default=0):
            return Note("unusually-high", {"points": written})
        if written:
            return None
    if award.counted > rare_count(rules):
        return Note("unusually-high", {"points": award.counted})
    if award.winner and not award.counted and rules.players > 2:
        return Note("won-nothing", {"side": award.winner})
    last_tile = {bonus.name for bonus in rules.bonuses if bonus.with_last_tile}
    went_out = award.winner if award.reason.code in ("domino", "points") else None
    for note in award.reason.more:
        values = note.values
        if note.code == "bonus" and values["extra"] in last_tile and values["side"] != went_out:
            return Note("bonus-without-going-out", values)
    return None


def unusual_totals(rules: Rules, totals: Sequence[int]) -> Note | None:
    *_, second, best = sorted(totals)
    if second >= rules.target:
        return Note("both-past-target", {"target": rules.target})
    # Where a hand pays 1, so little can pass the target that all of it is everyday.
    if rules.pays != "one" and best >= rules.target + _rare_with_extras(rules):
        return Note("far-past-target", {"points": best, "target": rules.target})
    return None
