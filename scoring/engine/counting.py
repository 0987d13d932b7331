"""Who won a hand and what they count, before any house extras."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scoring.engine.hand import Entry
from scoring.engine.notes import Note, refusal
from scoring.engine.rules import Rules


@dataclass(frozen=True)
class Count:
    winner: int | None
    points: int
    reason: Note


def count_hand(rules: Rules, entry: Entry, openers: Sequence[int]) -> Count:
    """`openers` are the seats that may have opened: one, a pair's two, or all."""
    if entry.out is not None:
        return _won(rules, entry, entry.out, "domino", seat=entry.out)
    if entry.ending == "tranque":
        return _tranque(rules, entry, openers)
    if entry.winner is None:
        return Count(None, 0, Note("void"))
    reason = Note("points", {"side": entry.winner, "points": entry.points})
    return Count(entry.winner, entry.points, reason)


def _won(rules: Rules, entry: Entry, best: int, code: str, **values: Any) -> Count:
    side = rules.side_of(best)
    own = () if rules.count == "all" else rules.seats_of(side)
    left = sum(pips for seat, pips in entry.held.items() if seat not in own)
    points = rules.worth(left)
    values |= {"side": side, "points": points}
    values["count"] = "one" if rules.pays == "one" else rules.count
    in_tens = (Note("in-tens", {"pips": left, "points": points}),) if rules.pays == "tens" else ()
    return Count(side, points, Note(code, values, in_tens))


def _side_pips(rules: Rules, entry: Entry, side: int) -> int:
    return sum(entry.held[seat] for seat in rules.seats_of(side))


def _contenders(rules: Rules, entry: Entry) -> dict[int, int]:
    """The seats that a tranque compares, and the pips that each is judged by."""
    if rules.tranque == "lowest-side":
        return {seat: _side_pips(rules, entry, rules.side_of(seat)) for seat in rules.seats}
    seats = rules.seats
    if rules.tranque == "closer-vs-next":
        if entry.closer is None:
            raise refusal("who-closed", "closer")
        seats = (entry.closer, rules.seat_after(entry.closer))
    return {seat: entry.held[seat] for seat in seats}


def _tranque(rules: Rules, entry: Entry, openers: Sequence[int]) -> Count:
    contenders = _contenders(rules, entry)
    fewest = min(contenders.values())
    lightest = [seat for seat, pips in contenders.items() if pips == fewest]
    if len({rules.side_of(seat) for seat in lightest}) > 1:
        return _tie(rules, entry, lightest, fewest, openers)
    best = lightest[0]
    if rules.tranque == "closer-vs-next":
        [rival] = contenders.keys() - {best}
        values = {"seat": best, "rival": rival, "against": contenders[rival]}
        return _won(rules, entry, best, "tranque-duel", pips=fewest, **values)
    if rules.tranque == "lowest-side" and rules.partners:
        against = max(contenders.values())
        return _won(rules, entry, best, "tranque-side", pips=fewest, against=against)
    return _won(rules, entry, best, "tranque-player", pips=fewest, seat=best)


def _tie(rules: Rules, entry: Entry, tied: list[int], pips: int, openers: Sequence[int]) -> Count:
    if rules.tie == "void":
        return Count(None, 0, Note("tie-void", {"pips": pips}))
    closers = rules.seats if entry.closer is None else [entry.closer]
    needs, starts = ("closer", closers) if rules.tie == "closer" else ("opener", openers)
    firsts = [_first_from(rules, start, tied) for start in starts]
    # Knowing only the pair that opened is enough when either partner gives the same winner.
    if len({rules.side_of(seat) for seat in firsts}) > 1:
        raise refusal(f"tie-needs-{needs}", needs, pips=pips)
    # Where each plays alone, the opener's side is the opener.
    code = f"tie-{rules.tie if rules.partners else needs}"
    return _won(rules, entry, firsts[0], code, pips=pips)


def _first_from(rules: Rules, start: int, seats: list[int]) -> int:
    if rules.tie == "opening-side":
        seats = [seat for seat in seats if rules.side_of(seat) == rules.side_of(start)] or seats
    return min(seats, key=lambda seat: (seat - start) % rules.players)
