"""A game: hands until a side reaches the target, or its totals alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

from scoring.engine.checks import MAX_CLAIMS, MAX_COUNT, cannot_pay, check_pips, check_shape
from scoring.engine.counting import count_hand
from scoring.engine.extras import with_extras
from scoring.engine.hand import Award, Entry
from scoring.engine.notes import Note, Refused, check_number, refusal
from scoring.engine.rules import Rules
from scoring.engine.runs import breaking_run, run_breakers, totals_after

MAX_HANDS = 2_000


@dataclass(frozen=True)
class Outcome:
    """A finished game. `winner` is None in a draw."""

    totals: tuple[int, ...]
    winner: int | None
    pollona: bool


@dataclass(frozen=True)
class GameState:
    """`opening_side` and `opening_seat` are those of the next hand, where they are known."""

    rules: Rules
    awards: tuple[Award, ...]
    totals: tuple[int, ...]
    opening_side: int | None = None
    opening_seat: int | None = None

    @property
    def winner(self) -> int | None:
        """Sides that are level past the target play another hand."""
        return _leader(self.totals) if max(self.totals) >= self.rules.target else None

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def pollona(self) -> bool:
        return _is_pollona(self.rules, self.totals)

    @property
    def needs(self) -> tuple[int, ...]:
        return tuple(max(self.rules.target - total, 0) for total in self.totals)

    @property
    def run_breakers(self) -> tuple[int, ...]:
        return run_breakers(self.rules, self.totals)

    @property
    def possible_openers(self) -> tuple[int, ...]:
        if self.opening_seat:
            return (self.opening_seat,)
        return self.rules.seats_of(self.opening_side) if self.opening_side else self.rules.seats


def _leader(totals: Sequence[int]) -> int | None:
    best = max(totals)
    return totals.index(best) + 1 if totals.count(best) == 1 else None


def _is_pollona(rules: Rules, totals: Sequence[int]) -> bool:
    *others, best = sorted(totals)
    # A foul can leave a side below 0, which does not save it.
    return best >= rules.target and max(others) <= 0


def start(rules: Rules, first_opener: int | None = None) -> GameState:
    if first_opener is None:
        return GameState(rules, (), (0,) * rules.sides)
    check_number(first_opener, "opener", 1, rules.players)
    return GameState(rules, (), (0,) * rules.sides, rules.side_of(first_opener), first_opener)


def play(state: GameState, entry: Entry) -> GameState:
    """Checks and scores the next hand."""
    try:
        return replay(state, _award(state, entry))
    except Refused as refused:
        refused.hand = len(state.awards) + 1
        raise


def _award(state: GameState, entry: Entry) -> Award:
    rules = state.rules
    _check_open(state)
    check_shape(rules, entry)
    if entry.ending:
        check_pips(rules, entry)
    count = count_hand(rules, entry, _openers(state, entry))
    points, reason = with_extras(rules, entry, count, len(state.awards) + 1, state.totals)
    award = Award(count.winner, points, reason, entry.opener or state.opening_seat, count.points)
    if count.winner in state.run_breakers:
        return breaking_run(award)
    if count.winner and count.points < rules.least_points:
        raise cannot_pay(rules, count.points)
    return award


def as_kept(rules: Rules, entry: Entry) -> Entry:
    """A hand that broke a run may be given as 0. Should a correction undo the run, it pays 1."""
    is_nothing = entry.winner and not entry.points
    return replace(entry, points=1) if is_nothing and rules.pays == "one" else entry


def _openers(state: GameState, entry: Entry) -> tuple[int, ...]:
    return (entry.opener,) if entry.opener else state.possible_openers


def _check_open(state: GameState) -> None:
    number = len(state.awards) + 1
    if state.finished:
        raise Refused(Note("game-over", {"number": number - 1, "side": state.winner}), hand=number)
    if number > MAX_HANDS:
        raise Refused(Note("too-many-hands", {"most": MAX_HANDS}), hand=number)


def replay(state: GameState, award: Award) -> GameState:
    """Adds a hand with the points that it was once awarded."""
    _check_open(state)
    totals = totals_after(state.totals, award)
    side, seat = _next_opening(state, award)
    return GameState(state.rules, (*state.awards, award), totals, side, seat)


def _next_opening(state: GameState, award: Award) -> tuple[int | None, int | None]:
    rules = state.rules
    opener = award.opener or state.opening_seat
    if rules.opening == "rotation":
        if opener is None:
            return None, None
        seat = rules.seat_after(opener)
        return rules.side_of(seat), seat
    side = award.winner or (rules.side_of(opener) if opener else state.opening_side)
    return side, None if rules.partners else side


def play_written(state: GameState, points: Sequence[int]) -> GameState:
    """A row of a paper sheet: each side's points, with any extras already in them."""
    rules = state.rules
    _check_open(state)
    scores = sorted(
        ((side, each) for side, each in enumerate(points, 1) if each), key=lambda score: -score[1]
    )
    if not scores:
        return play(state, Entry())
    if len(scores) > 1 and not (rules.bonuses or rules.fouls):
        raise refusal("one-side-scores", "points")
    winner, most = scores[0]
    if not rules.has_extras:
        return play(state, Entry(winner=winner, points=most))
    if most > _most_with_extras(rules):
        raise refusal("written-too-high", "points", points=most)
    first, *others = (Note("points", {"side": side, "points": each}) for side, each in scores)
    award = Award(winner, tuple(points), replace(first, more=tuple(others)))
    if winner in state.run_breakers:
        return replay(state, breaking_run(replace(award, counted=most)))
    for _side, each in scores:
        if 0 < each < _least_with_extras(rules):
            raise cannot_pay(rules, each)
    return replay(state, award)


def _least_with_extras(rules: Rules) -> int:
    """The least above 0 that a side can have, in a hand or in all."""
    if any(foul.effect == "take" for foul in rules.fouls):
        return 1
    extras = [bonus.points for bonus in rules.bonuses] + [foul.points for foul in rules.fouls]
    return min([rules.least_points, *filter(None, extras)])


def _most_with_extras(rules: Rules) -> int:
    most = rules.most_points * (1 + rules.double_first_hand)
    most *= prod(bonus.multiplier for bonus in rules.bonuses)
    most += sum(each.points * (1 if each.with_last_tile else rules.tiles) for each in rules.bonuses)
    return most + max(rules.premiums, default=0) + MAX_CLAIMS * sum(f.points for f in rules.fouls)


def points_as_written(state: GameState, entry: Entry) -> Entry | None:
    """The same hand as points, for a sheet that was miscounted and signed.

    None if the pips name no winner or the points are impossible too.
    """
    if entry.ending is None:
        return None
    try:
        check_shape(state.rules, entry)
        count = count_hand(state.rules, entry, _openers(state, entry))
        written = replace(
            entry, ending=None, out=None, pips=(), winner=count.winner, points=count.points
        )
        play(state, written)
    except Refused:
        return None
    return written


def judge_totals(
    rules: Rules, totals: Sequence[int], *, timed: bool = False, draws_allowed: bool = False
) -> Outcome:
    """A game known only by its final score. `timed` says that the clock stopped it."""
    if len(totals) != rules.sides:
        raise refusal("totals-per-side", "totals", sides=rules.sides, given=len(totals))
    least = -MAX_COUNT if any(foul.effect == "take" for foul in rules.fouls) else 0
    for total in totals:
        check_number(total, "totals", least, MAX_COUNT)
    *_, second, best = sorted(totals)
    if second >= rules.target and not (rules.bonuses or rules.fouls):
        raise refusal("both-at-target", "totals", target=rules.target)
    if rules.in_a_row and second > 0 and not (rules.bonuses or rules.fouls):
        raise refusal("two-runs", "totals")
    for total in totals:
        if 0 < total < _least_with_extras(rules):
            raise refusal("total-too-low", "totals", points=total, least=rules.least_points)
    most = rules.target - 1 + _most_with_extras(rules)
    if best > most and second < rules.target:
        raise refusal("total-too-high", "totals", points=best, target=rules.target, most=most)
    if best < rules.target and not timed:
        raise refusal("below-target", "totals", target=rules.target)
    if best == second and not (timed and draws_allowed):
        raise refusal("level", "totals", points=best)
    return Outcome(tuple(totals), _leader(totals), _is_pollona(rules, totals))
