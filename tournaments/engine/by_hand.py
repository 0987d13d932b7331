"""A round that the organizer sets: what makes it impossible, and what is only worth saying."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from scoring.engine.notes import Note, refusal, shown
from tournaments.engine.draw import Draw, Pairing
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.formats.registry import format_of
from tournaments.engine.match import Side


def check_round(facts: Facts, matches: Sequence[Sequence[Side]], byes: Sequence[str]) -> Draw:
    pairings = check_matches(facts, matches, byes)
    named = {*byes, *(entrant for sides in matches for side in sides for entrant in side)}
    left_out = [entrant for entrant in facts.present if entrant not in named]
    rests = [(entrant, format_of(facts.plan).pause(facts.plan)) for entrant in byes]
    rests += [(entrant, Pause.ABSENT) for entrant in left_out]
    notes = [Note("by-hand"), *repeats(facts, pairings)]
    if left_out:
        notes.append(Note("left-out", {"entrants": left_out}))
    return Draw(pairings, tuple(rests), tuple(notes))


def check_matches(
    facts: Facts,
    matches: Sequence[Sequence[Side]],
    byes: Sequence[str] = (),
    field: str = "matches",
) -> tuple[Pairing, ...]:
    format = format_of(facts.plan)
    if format.is_bracket:
        raise refusal("bracket-by-hand", field)
    size = format.side_size
    if not matches:
        raise refusal("no-matches", field)
    for number, sides in enumerate(matches, 1):
        if len(sides) != 2 or any(len(side) != size for side in sides):
            raise refusal("match-shape", field, number=number, size=size)
    named = Counter([*(e for sides in matches for side in sides for e in side), *byes])
    group_of = {entrant: n for n, group in enumerate(facts.groups) for entrant in group}
    for entrant, times in named.items():
        if entrant not in group_of:
            raise refusal("not-in-stage", field, value=shown(entrant))
        if entrant in facts.gone:
            raise refusal("has-left", field, entrants=[entrant])
        if times > 1:
            raise refusal("placed-twice", field, entrants=[entrant])
    pairings = tuple(Pairing((tuple(sides[0]), tuple(sides[1]))) for sides in matches)
    for pairing in pairings:
        if len({group_of[entrant] for side in pairing.sides for entrant in side}) > 1:
            raise refusal("other-groups", field, entrants=[s[0] for s in pairing.sides])
    return pairings


def repeats(facts: Facts, pairings: Sequence[Pairing]) -> list[Note]:
    """Rematches; or, where partners change, partners who have played together before."""
    rotating = format_of(facts.plan).side_size > 1

    def couples(sides: tuple[Side, Side]) -> Sequence[Side]:
        return sides if rotating else [sides[0] + sides[1]]

    before = Counter(frozenset(two) for m in facts.meetings for two in couples(m.sides))
    return [
        Note("partners-again" if rotating else "rematch", {"entrants": list(two)})
        for pairing in pairings
        for two in couples(pairing.sides)
        if before[frozenset(two)] >= facts.plan.legs
    ]


def fingerprint(seating: Draw | Sequence[tuple[Side, Side]]) -> str:
    """The same for two draws only if they seat everyone alike."""
    seats = (seating.pairings, seating.rests) if isinstance(seating, Draw) else seating
    return hashlib.blake2b(repr(seats).encode(), digest_size=8).hexdigest()
