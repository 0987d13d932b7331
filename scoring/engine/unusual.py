"""What can happen, but is more often a slip of the finger."""

from collections.abc import Sequence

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
    return RARE_COUNT[rules.set][4 if rules.drawing else rules.counted_seats]


def unusual(state: GameState, award: Award) -> Note | None:
    """What is worth a second look before the hand is saved, though it can happen."""
    rules = state.rules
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
    bonuses = sum(bonus.points for bonus in rules.bonuses)
    if best >= rules.target + rare_count(rules) + bonuses:
        return Note("far-past-target", {"points": best, "target": rules.target})
    return None
