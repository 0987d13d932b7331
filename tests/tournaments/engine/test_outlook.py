"""What is said to be sure is checked against every result that the round can have."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tournaments.engine.facts import Facts, Meeting, Pause, Rest
from tournaments.engine.formats.round_robin import schedule
from tournaments.engine.match import Terms, judge
from tournaments.engine.outlook import Outlook, Outlooks
from tournaments.engine.plan import Plan
from tournaments.engine.points import GamePoints, PointSystem
from tournaments.engine.sanctions import Score
from tournaments.engine.standings import standings
from tournaments.engine.tiebreaks import CRITERIA

TARGET, MOST_POINTS = 3, 2


def results(terms):
    """By the target, by the clock, drawn, and forfeited."""
    for totals in product(range(TARGET + MOST_POINTS), repeat=2):
        if min(totals) < TARGET and (totals[0] != totals[1] or terms.draws_allowed):
            winner = None if totals[0] == totals[1] else 1 + (totals[1] > totals[0])
            yield Score(1, 1, totals, winner, max(totals) >= TARGET and not min(totals))
    for winner, absent in ((1, (2,)), (2, (1,)), (None, (1, 2))):
        yield Score(1, 1, (0, 0), winner, absent=absent)


def last_round(rng, count, format, system, terms, prefix=""):
    names = [f"{prefix}{number}" for number in range(count)]
    rounds = schedule(names)[: 2 if format == "swiss" else None]
    meetings, rests = [], []
    for number, pairs in enumerate(rounds, 1):
        for first, second in pairs:
            played = [rng.choice(list(results(terms)))] if number < len(rounds) else []
            meetings.append(
                Meeting(number, ((first,), (second,)), terms, judge(played, terms, system))
            )
        pause = Pause.BYE if format == "swiss" else Pause.REST
        rests += [Rest(number, n, pause, terms) for n in names if not any(n in p for p in pairs)]
    plan = Plan(format, rounds=2 if format == "swiss" else None)
    return Facts(plan, (tuple(names),), system, (), len(rounds), tuple(meetings), tuple(rests))


def fate_at(place, last, places):
    """Of one who shares the places from `place` to `last`."""
    return "through" if last <= places else "out" if place > places else "level"


def fates(facts, rows, places):
    """Through or out however the lots fall; else level."""
    groups = [[row for row in rows if row.group == n] for n in range(1, len(facts.groups) + 1)]
    unequal, extra = len(set(map(len, groups))) > 1, facts.plan.advance_extra

    def record(row):
        return [
            Fraction(row.value(name))
            / (row.tally.played if unequal and name not in ("win_rate", "average") else 1)
            * (-1 if name == "points_against" else 1)
            for name in facts.system.criteria
            if "head_to_head" not in name
        ]

    nexts = [record(group[places]) for group in groups if extra and places < len(group)]
    for row in rows:
        last = sum(other.place <= row.place for other in groups[row.group - 1])
        possible = {
            fate_at(at, at, places) for at in range(row.place, last + 1) if at != places + 1
        }
        if row.place <= places + 1 <= last:
            mine = record(row)
            ahead, level = sum(each > mine for each in nexts), nexts.count(mine)
            possible.add(fate_at(ahead + 1, ahead + level, extra) if extra else "out")
        yield row, possible.pop() if len(possible) == 1 else "level"


def every_ending(facts, places):
    """For each entrant: their own result, and whether they go through."""
    done = tuple(m for m in facts.meetings if m.verdict.finished)
    open = [m for m in facts.meetings if not m.verdict.finished]
    endings = {entrant: [] for entrant in facts.entrants}
    for scores in product(*(results(m.terms) for m in open)):
        played = [
            replace(m, verdict=judge([s], m.terms, facts.system))
            for m, s in zip(open, scores, strict=True)
        ]
        rows = standings(replace(facts, meetings=(*done, *played)))
        own = {
            e: (s, n) for m, s in zip(open, scores, strict=True) for n, e in enumerate(m.entrants)
        }
        for row, fate in fates(facts, rows, places):
            score, side = own.get(row.entrant, (None, 0))
            lead = None
            if score and not score.absent:
                lead = min(score.totals[side], TARGET) - min(score.totals[1 - side], TARGET)
            endings[row.entrant].append((lead, bool(score) and score.winner == side + 1, fate))
    return endings


def least_lead(outlook):
    return {"win": outlook.margin or 1, "draw": 0, "loss": -(outlook.margin or TARGET)}[
        outlook.state
    ]


def cases(criteria_of):
    rng = Random(10)
    for _case in range(40):
        system = PointSystem(
            criteria=criteria_of(rng),
            capped=rng.random() < 0.5,
            pollona_match_points=rng.choice([None, 4]),
            game_points=GamePoints(1, 2, rng.choice([0, 2]), rng.choice([None, 0, 3])),
        )
        terms = Terms(TARGET, draws_allowed=rng.random() < 0.4)
        facts = last_round(
            rng, rng.choice([3, 4, 5]), rng.choice(["swiss", "round-robin"]), system, terms
        )
        places = rng.choice([1, 2])
        outlooks = Outlooks(facts, places, MOST_POINTS, frozenset())
        for entrant, endings in every_ending(facts, places).items():
            yield outlooks.of(entrant), endings


def check_is_sure(outlook, endings):
    if outlook.state in ("through", "out"):
        assert {fate for *_, fate in endings} == {outlook.state}
    elif outlook.state != "open":
        enough = [
            fate for lead, _, fate in endings if lead is not None and lead >= least_lead(outlook)
        ]
        assert set(enough) == {"through"}
    if outlook.must_win:
        assert {fate for _, won, fate in endings if not won} == {"out"}


@pytest.mark.slow
def test_sure_is_sure_whatever_the_criteria():
    seen = set()
    for outlook, endings in cases(lambda rng: tuple(rng.sample(CRITERIA, 3))):
        check_is_sure(outlook, endings)
        seen.add(outlook.state)
    assert seen >= {"through", "out", "win", "loss", "open"}


@pytest.mark.slow
def test_by_wins_and_effectiveness_nothing_sure_is_left_unsaid():
    margins = set()
    for outlook, endings in cases(lambda rng: ("wins", "effectiveness")):
        check_is_sure(outlook, endings)
        fates = {fate for *_, fate in endings}
        for state in ("through", "out"):
            assert (outlook.state == state) == (fates == {state})
        failing = [lead for lead, _, fate in endings if lead is not None and fate != "through"]
        if outlook.state in ("win", "draw", "loss") and failing:
            leads = {lead for lead, *_ in endings if lead is not None}
            assert least_lead(outlook) == min(lead for lead in leads if lead > max(failing))
            margins.add(outlook.margin)
        elif outlook.state == "open" and failing:
            assert max(failing) == TARGET
    assert margins - {None}


def last_round_of_groups(rng, system, terms, places):
    """Two or three groups, alike or not, with all but two matches at most played."""
    sizes = rng.choices([2, 3, 4], [1, 3, 3], k=rng.choice([2, 3]))
    parts = [
        last_round(rng, n, "round-robin", system, terms, "abc"[i]) for i, n in enumerate(sizes)
    ]
    meetings = [meeting for part in parts for meeting in part.meetings]
    unplayed = [index for index, each in enumerate(meetings) if not each.verdict.finished]
    for index in rng.sample(unplayed, len(unplayed) - 2):
        verdict = judge([rng.choice(list(results(terms)))], terms, system)
        meetings[index] = replace(meetings[index], verdict=verdict)
    extra = rng.randint(1, len(sizes) - 1)
    plan = Plan("round-robin", groups=len(sizes), advance=places, advance_extra=extra)
    return Facts(plan, tuple(part.groups[0] for part in parts), system, (), 3, tuple(meetings))


@pytest.mark.slow
def test_sure_is_sure_with_the_best_of_the_rest():
    rng, changed = Random(11), set()
    for case in range(40):
        criteria = tuple(rng.sample(CRITERIA, 3)) if case % 2 else ("wins", "effectiveness")
        terms, places = Terms(TARGET, draws_allowed=rng.random() < 0.4), rng.choice([1, 2])
        facts = last_round_of_groups(rng, PointSystem(criteria), terms, places)
        without = replace(facts, plan=replace(facts.plan, advance_extra=0))
        outlooks, plain = (Outlooks(f, places, MOST_POINTS, frozenset()) for f in (facts, without))
        for entrant, endings in every_ending(facts, places).items():
            check_is_sure(outlook := outlooks.of(entrant), endings)
            changed.add((getattr(plain.of(entrant), "state", None), outlook.state))
    # It says more than "it depends", and also to those whose own group has finished.
    assert changed >= {("out", "open"), ("out", "through"), ("out", "out"), ("open", "win")}
    assert changed >= {(None, "through"), (None, "open"), (None, "out")}


@pytest.mark.parametrize(
    ("most_points", "said"), [(270, Outlook("win", 31, True)), (None, Outlook("open", None, True))]
)
def test_a_margin_is_named_only_where_scores_are_bounded(most_points, said):
    terms, system = Terms(200), PointSystem()
    first = Meeting(1, (("A",), ("B",)), terms, judge([Score(1, 1, (200, 170), 1)], terms, system))
    second = Meeting(2, (("B",), ("A",)), terms, judge([], terms, system))
    facts = Facts(Plan("round-robin", legs=2), (("A", "B"),), system, (), 2, (first, second))
    assert Outlooks(facts, 1, most_points, frozenset()).of("B") == said
    earlier = replace(facts, plan=Plan("round-robin", legs=3))
    assert Outlooks(earlier, 1, most_points, frozenset()).of("B") is None
