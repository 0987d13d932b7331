"""Plays a stage in the engine alone, with no database."""

from dataclasses import replace

from tournaments.engine.draw import snake
from tournaments.engine.facts import Facts, Meeting, Rest
from tournaments.engine.formats.registry import format_of
from tournaments.engine.match import Terms, judge
from tournaments.engine.plan import Plan
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Score

TERMS = Terms(200)


def ids(count):
    return [str(seed) for seed in range(1, count + 1)]


def stage(format, count, system=None, **options):
    plan = Plan(format, **options)
    return Facts(plan, snake(ids(count), plan.groups), system or PointSystem(), seed="test")


def score(first, second, board=1, number=1, target=200):
    winner = None if first == second else 1 if first > second else 2
    pollona = min(first, second) == 0 and max(first, second) >= target
    return Score(board, number, (first, second), winner, pollona)


def meeting(sides, *totals, round=1, key="", system=None):
    """One game for each of `totals`; with none, a match still to play."""
    sides = tuple((side,) if isinstance(side, str) else side for side in sides)
    terms = Terms(200, best_of=max(1, len(totals)) | 1, draws_allowed=True)
    scores = [score(*each, number=number) for number, each in enumerate(totals, 1)]
    return Meeting(round, sides, terms, judge(scores, terms, system or PointSystem()), key)


def with_results(facts, *results):
    """Each result reads ("1-2", (200, 150), …)."""
    meetings = [meeting(names.split("-"), *totals) for names, *totals in results]
    return replace(facts, meetings=(*facts.meetings, *meetings))


def random_totals(rng):
    totals = (rng.randint(200, 260), rng.randint(0, 199))
    return totals if rng.random() < 0.5 else totals[::-1]


def better_seed_wins(sides):
    return (200, 100) if int(sides[0][0]) < int(sides[1][0]) else (100, 200)


def play_round(facts, decide, draw=None):
    """`decide(sides)` gives a match's totals. Answers the new facts, and the draw."""
    draw = draw or format_of(facts.plan).draw(facts)
    number = facts.rounds + 1
    meetings = [meeting(p.sides, decide(p.sides), round=number, key=p.key) for p in draw.pairings]
    rests = [Rest(number, entrant, kind, TERMS) for entrant, kind in draw.rests]
    facts = replace(
        facts,
        rounds=number,
        meetings=(*facts.meetings, *meetings),
        rests=(*facts.rests, *rests),
        scratched=facts.scratched | set(draw.scratched),
    )
    return facts, draw


def play_out(facts, decide=better_seed_wins):
    """To the end, checking that nobody ever has two places in a round."""
    draws = []
    while not format_of(facts.plan).exhausted(facts):
        facts, draw = play_round(facts, decide)
        placed = [e for pairing in draw.pairings for side in pairing.sides for e in side]
        placed += [entrant for entrant, _ in draw.rests]
        assert draw.pairings
        assert len(placed) == len(set(placed))
        draws.append(draw)
    return facts, draws


def pairs_of(draw):
    return [f"{pairing.sides[0][0]}-{pairing.sides[1][0]}" for pairing in draw.pairings]


def places(facts):
    return [(row.place, row.entrant) for row in table(facts)]


def table(facts):
    return format_of(facts.plan).table(facts)
