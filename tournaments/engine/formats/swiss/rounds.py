"""Draws the next Swiss round, and says what is notable about it."""

from collections import Counter
from collections.abc import Iterator

from scoring.engine.notes import Note, refusal
from tournaments.engine.draw import Draw, Pairing, need_entrants, one_on_one
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.formats.matching import Pair, cheapest_among
from tournaments.engine.formats.swiss.costs import Field
from tournaments.engine.formats.swiss.lookahead import keep_open
from tournaments.engine.plan import Plan

LEAST_USUAL_ROUNDS = 3
# More rematches than this share one note.
MOST_REMATCH_NOTES = 4


def check(plan: Plan, count: int) -> None:
    need_entrants(count, 2)
    if plan.rounds and plan.rounds > (most := most_rounds(count)):
        code = "swiss-too-many-rounds" if most > 1 else "swiss-one-round"
        raise refusal(code, "rounds", count=count, rounds=plan.rounds, most=most)


def most_rounds(count: int) -> int:
    """Without a rematch or a second bye."""
    return max(1, count - 1 + count % 2)


def length(plan: Plan, count: int) -> int:
    """Unless the plan says, enough rounds to leave at most one entrant unbeaten."""
    usual = max(LEAST_USUAL_ROUNDS, (count - 1).bit_length())
    return plan.rounds or min(usual, most_rounds(count))


def exhausted(facts: Facts) -> bool:
    return _rounds_left(facts) <= 0 or len(set(facts.entrants) - facts.gone) < 2


def draw(facts: Facts) -> Draw:
    field = Field(facts)
    cheapest = cheapest_among(field.size, field.near_costs())
    pairs = keep_open(facts, field, cheapest, _rounds_left(facts) - 1)
    tables = [pair for pair in pairs if pair[1] != field.bye]
    tables.sort(key=lambda pair: min(field.table[field.line[place]] for place in pair))
    notes = list(_table_notes(field, tables))
    rests: tuple[tuple[str, Pause], ...] = ()
    if (resting := field.resting(pairs)) is not None:
        rests = ((resting, Pause.BYE),)
        notes.append(Note(_bye_reason(field, resting), {"entrants": [resting]}))
    if pairs != cheapest:
        notes.append(Note("swiss-looked-ahead"))
    return Draw(tuple(_take_sides(facts, field, tables)), rests, tuple(notes))


def _rounds_left(facts: Facts) -> int:
    return length(facts.plan, len(facts.entrants)) - facts.rounds


def _take_sides(facts: Facts, field: Field, tables: list[Pair]) -> Iterator[Pairing]:
    """Side 1 goes to who has had it less, then to who had it longer ago, then to the higher."""
    balance = Counter(meeting.sides[0][0] for meeting in facts.meetings)
    balance.subtract(Counter(meeting.sides[1][0] for meeting in facts.meetings))
    latest = {meeting.sides[0][0]: meeting.round for meeting in facts.meetings}

    def claim(entrant: str) -> tuple[int, int, int]:
        return balance[entrant], latest.get(entrant, 0), field.table[entrant]

    for pair in tables:
        yield one_on_one(*sorted((field.line[place] for place in pair), key=claim))


def _table_notes(field: Field, tables: list[Pair]) -> Iterator[Note]:
    line, wins = field.line, field.half_wins
    rematches = [[line[a], line[b]] for a, b in tables if b in field.met[a]]
    if len(rematches) > MOST_REMATCH_NOTES:
        entrants = [entrant for two in rematches for entrant in two]
        yield Note("swiss-rematches", {"entrants": entrants, "count": len(rematches)})
    else:
        yield from (Note("swiss-rematch", {"entrants": two}) for two in rematches)
    if moved := [line[a] for a, b in tables if wins[line[a]] > wins[line[b]]]:
        yield Note("swiss-moved-down", {"entrants": moved})
    if mates := [line[place] for pair in tables if field.mates(*pair) for place in pair]:
        yield Note("swiss-club-mates", {"entrants": mates})


def _bye_reason(field: Field, resting: str) -> str:
    if field.byes[resting]:
        in_turn = all(field.byes[entrant] >= field.byes[resting] for entrant in field.line)
        return "swiss-bye-again" if in_turn else "swiss-bye-forced"
    below = [e for e in field.line if field.table[e] > field.table[resting]]
    passed_over = [entrant for entrant in below if not field.byes[entrant]]
    if not passed_over:
        return "swiss-bye"
    if resting not in field.missed and field.missed.issuperset(passed_over):
        return "swiss-bye-missed"
    return "swiss-bye-higher"
