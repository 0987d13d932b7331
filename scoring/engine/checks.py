"""Refuses what cannot have happened at the table."""

from itertools import combinations

from scoring.engine.hand import Entry
from scoring.engine.notes import Refused, check_choice, check_number, refusal
from scoring.engine.rules import Rules
from scoring.engine.tiles import can_hold, heaviest

MAX_CLAIMS = 20
# Far past any real count, so that a merely wrong one is refused by its true cause.
MAX_COUNT = 99_999


def check_shape(rules: Rules, entry: Entry) -> None:
    """Whether the entry speaks of this table at all: its seats, sides and extras."""
    for field in ("out", "opener", "closer"):
        if (seat := getattr(entry, field)) is not None:
            check_number(seat, field, 1, rules.players)
    _check_claims(rules, entry)
    if entry.ending is None:
        _check_points(rules, entry)
        return
    check_choice(entry.ending, "ending", ("domino", "tranque"))
    if entry.winner is not None or entry.points:
        raise refusal("pips-or-points", "winner")
    if entry.ending == "domino" and entry.out is None:
        raise refusal("who-is-out", "out")
    if entry.ending == "tranque" and entry.out is not None:
        raise refusal("out-in-tranque", "out")
    if len(entry.pips) != rules.players:
        raise refusal("pips-per-player", "pips", players=rules.players, given=len(entry.pips))
    for seat in rules.seats_to_count(entry.out):
        if seat not in entry.held:
            raise refusal("pips-missing", "pips", seat=seat)
    for pips in entry.held.values():
        if type(pips) is not int or not 0 <= pips <= MAX_COUNT:
            check_number(pips, "pips", 0, heaviest(rules.set, rules.most_tiles))


def _check_claims(rules: Rules, entry: Entry) -> None:
    for field, code in (("bonuses", "no-such-bonus"), ("fouls", "no-such-foul")):
        claims = getattr(entry, field)
        if len(claims) > MAX_CLAIMS:
            raise refusal("too-many", field, field=field, most=MAX_CLAIMS)
        names = [extra.name for extra in getattr(rules, field)]
        for claim in claims:
            if claim.name not in names:
                raise refusal(code, field, extra=claim.name)
            if type(claim.side) is not int or not 1 <= claim.side <= rules.sides:
                raise refusal("no-such-side", field, extra=claim.name, most=rules.sides)


def _check_points(rules: Rules, entry: Entry) -> None:
    if entry.pips or entry.out is not None:
        raise refusal("how-it-ended", "ending")
    if entry.winner is None:
        if entry.points:
            raise refusal("who-won", "winner")
        return
    check_number(entry.winner, "winner", 1, rules.sides)
    if type(entry.points) is int and rules.most_points < entry.points <= MAX_COUNT:
        raise cannot_pay(rules, entry.points)
    check_number(entry.points, "points", 0, rules.most_points)


def cannot_pay(rules: Rules, points: int) -> Refused:
    """For points below the least, or above the most, that a hand pays."""
    code = {"pips": "too-many-points", "tens": "not-in-tens", "one": "pays-one"}[rules.pays]
    least = {"least": rules.least_points} if rules.pays == "tens" else {}
    return refusal(code, "points", points=points, most=rules.most_points, **least)


def check_pips(rules: Rules, entry: Entry) -> None:
    """Whether real tiles can be left with these pips."""
    held = entry.held
    if entry.out is not None and (pips := held.pop(entry.out, 0)):
        raise refusal("out-holds-pips", "pips", seat=entry.out, pips=pips)
    if not can_hold(rules.set, list(held.values()), rules.most_tiles):
        _refuse_smallest_group(rules, held)
    total = sum(held.values())
    if entry.ending == "tranque" and rules.even_tranque and total % 2:
        raise refusal("odd-tranque", "pips", pips=total)


def _refuse_smallest_group(rules: Rules, held: dict[int, int]) -> None:
    """Names as few players as possible, so that only they count again."""
    for size in range(1, len(held) + 1):
        for group in combinations(held, size):
            sums = [held[seat] for seat in group]
            if can_hold(rules.set, sums, rules.most_tiles):
                continue
            most = heaviest(rules.set, rules.most_tiles * size)
            if sum(sums) <= most:
                raise refusal("no-such-tiles", "pips", seats=list(group), sums=sums)
            if size == 1:
                raise refusal("too-heavy", "pips", seat=group[0], pips=sums[0], most=most)
            raise refusal(
                "too-heavy-together", "pips", seats=list(group), pips=sum(sums), most=most
            )
