"""What the house adds to a hand's count, in the order in which it happens at the table."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.engine.counting import Count
from scoring.engine.hand import Claim, Entry
from scoring.engine.notes import Note, refusal
from scoring.engine.rules import Bonus, Foul, Rules


def with_extras(
    rules: Rules, entry: Entry, count: Count, number: int, totals: Sequence[int]
) -> tuple[tuple[int, ...], Note]:
    """Each side's points for hand `number`, and the reason with the extras added to it."""
    bonuses = {bonus.name: bonus for bonus in rules.bonuses}
    fouls = {foul.name: foul for foul in rules.fouls}
    tally = _Tally(rules, totals, count)
    for claim in entry.fouls:
        tally.add_foul(fouls[claim.name], claim.side)
    for claim in entry.bonuses:
        if not bonuses[claim.name].with_last_tile:
            tally.add_bonus(bonuses[claim.name], claim.side)
    tally.add_count(number)
    for claim in entry.bonuses:
        if bonuses[claim.name].with_last_tile:
            _check_last_tile(bonuses[claim.name], claim, entry, count)
            tally.add_bonus(bonuses[claim.name], claim.side)
    reason = replace(count.reason, more=(*count.reason.more, *tally.notes))
    return tuple(tally.points.values()), reason


def _check_last_tile(bonus: Bonus, claim: Claim, entry: Entry, count: Count) -> None:
    if [other.name for other in entry.bonuses].count(claim.name) > 1:
        raise refusal("once-a-hand", "bonuses", extra=claim.name)
    if bonus.multiplier > 1 and claim.side != count.winner:
        raise refusal("multiplier-needs-win", "bonuses", extra=claim.name)


class _Tally:
    def __init__(self, rules: Rules, totals: Sequence[int], count: Count) -> None:
        self.rules = rules
        self.totals = totals
        self.winner = count.winner
        # What a multiplier multiplies: the count, with any doubling so far.
        self.worth = count.points
        self.points = dict.fromkeys(range(1, rules.sides + 1), 0)
        self.notes: list[Note] = []

    def add_foul(self, foul: Foul, offender: int) -> None:
        if foul.effect == "take":
            self.points[offender] -= foul.points
        else:
            for side in self.points.keys() - {offender}:
                self.points[side] += foul.points
        self._note(f"foul-{foul.effect}", offender, foul.points, extra=foul.name)

    def add_count(self, number: int) -> None:
        if self.winner is None:
            return
        if number == 1 and self.rules.double_first_hand:
            self._note("first-hand-doubled", self.winner, self.worth)
            self.worth *= 2
        self.points[self.winner] += self.worth
        if number <= len(self.rules.premiums) and (premium := self.rules.premiums[number - 1]):
            self.points[self.winner] += premium
            self._note("premium", self.winner, premium, number=number)

    def add_bonus(self, bonus: Bonus, side: int) -> None:
        points = bonus.points + self.worth * (bonus.multiplier - 1)
        reaches = self.totals[side - 1] + self.points[side] + points >= self.rules.target
        if reaches and self.rules.bonus_must_fit:
            self._note("bonus-does-not-fit", side, 0, extra=bonus.name)
            return
        self.worth *= bonus.multiplier
        self.points[side] += points
        self._note("bonus", side, points, extra=bonus.name)

    def _note(self, code: str, side: int, points: int, **values: object) -> None:
        self.notes.append(Note(code, {"side": side, "points": points, **values}))
