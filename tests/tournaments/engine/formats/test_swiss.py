import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from scoring.engine.notes import Refused
from tests.sweeps import sweep
from tests.tournaments.playing import (
    TERMS,
    better_seed_wins,
    ids,
    pairs_of,
    play_round,
    random_totals,
    stage,
)
from tournaments.engine.draw import Draw, one_on_one
from tournaments.engine.facts import Pause, Rest
from tournaments.engine.formats.matching import COST_BITS, cheapest_among
from tournaments.engine.formats.swiss import lookahead
from tournaments.engine.formats.swiss import rounds as swiss
from tournaments.engine.formats.swiss.costs import Field
from tournaments.engine.formats.swiss.spare_rounds import Search
from tournaments.engine.plan import MAX_ENTRANTS, MAX_ROUNDS, Plan
from tournaments.engine.points import PointSystem
from tournaments.engine.standings import standings
from tournaments.wording.swiss import SENTENCES


def by_hand(facts, *rounds):
    """Each round reads "1-4 2-5 3": the first named wins, and one alone has the bye."""
    for text in rounds:
        parts = [part.split("-") for part in text.split()]
        pairings = tuple(one_on_one(*part) for part in parts if len(part) == 2)
        byes = tuple((part[0], Pause.BYE) for part in parts if len(part) == 1)
        facts, _ = play_round(facts, lambda sides: (200, 100), Draw(pairings, byes))
    return facts


def play(facts, rng=None, draw=None):
    """One round, in which everyone present has exactly one place."""
    draw = draw or swiss.draw(facts)
    placed = [side[0] for pairing in draw.pairings for side in pairing.sides]
    assert sorted(placed + [entrant for entrant, _ in draw.rests]) == sorted(facts.present)
    for note in draw.notes:
        assert SENTENCES[note.code] % json.loads(json.dumps(note.values))
    return play_round(facts, (lambda _: random_totals(rng)) if rng else better_seed_wins, draw)[0]


def play_all(facts, rng=None):
    while not swiss.exhausted(facts):
        facts = play(facts, rng)
    return facts


def at_random(facts, rng):
    order = rng.sample(facts.present, len(facts.present))
    pairings = tuple(map(one_on_one, order[::2], order[1::2]))
    return Draw(pairings, ((order[-1], Pause.BYE),) * (len(order) % 2))


def meetings(facts):
    return Counter(frozenset(meeting.entrants) for meeting in facts.meetings)


def byes(facts):
    return Counter(rest.entrant for rest in facts.rests if rest.kind == Pause.BYE)


def notes(draw):
    return [(note.code, *note.values.get("entrants", ())) for note in draw.notes]


def with_clubs(facts, clubs):
    plan = replace(facts.plan, clubs_apart=True)
    return replace(facts, plan=plan, clubs=dict(zip(facts.entrants, clubs, strict=False)))


def test_the_first_round_is_top_half_against_bottom_half():
    assert pairs_of(swiss.draw(stage("swiss", 8))) == ["1-5", "2-6", "3-7", "4-8"]
    draw = swiss.draw(stage("swiss", 7))
    assert pairs_of(draw) == ["1-4", "2-5", "3-6"]
    assert notes(draw) == [("swiss-bye", "7")]


def test_six_have_no_rematch_where_pairing_from_the_top_ends_in_one():
    facts = by_hand(stage("swiss", 6, rounds=3), "1-4 2-5 3-6", "1-2 3-4 5-6")
    assert len(meetings(play(facts))) == 9


def test_a_closer_draw_is_passed_over_if_it_leads_to_a_dead_end():
    for seed in range(40):
        facts = stage("swiss", 6, rounds=5)
        rng = random.Random(seed)
        facts = play(play(facts, rng), rng)
        short = swiss.draw(replace(facts, plan=Plan("swiss", rounds=3)))
        if ("swiss-looked-ahead",) in notes(swiss.draw(facts)):
            assert len(meetings(play_all(play(facts, rng, short)))) < 15
            assert len(meetings(play_all(facts))) == 15
            return
    pytest.fail("No draw needed to look ahead.")


def test_five_entrants_each_get_one_bye_worth_200_to_100():
    facts = play_all(stage("swiss", 5, rounds=5))
    assert byes(facts) == Counter(ids(5))
    last = standings(facts)[-1].tally
    assert (last.won, last.points_for, last.points_against) == (1, 200 + 4 * 100, 100 + 4 * 200)


@pytest.mark.parametrize(
    ("count", "rounds", "code", "field", "most"),
    [
        (4, 5, "swiss-too-many-rounds", "rounds", 3),
        (4, 4, "swiss-too-many-rounds", "rounds", 3),
        (5, 6, "swiss-too-many-rounds", "rounds", 5),
        (2, 2, "swiss-one-round", "rounds", 1),
        (1, 1, "too-few-entrants", "entrants", None),
    ],
)
def test_what_cannot_be_played_is_refused(count, rounds, code, field, most):
    with pytest.raises(Refused) as caught:
        swiss.check(Plan("swiss", rounds=rounds), count)
    refused = caught.value
    assert (refused.note.code, refused.field) == (code, field)
    assert refused.note.values.get("most") == most


def test_the_usual_length_follows_the_field_and_survives_withdrawals():
    lengths = [swiss.length(Plan("swiss"), count) for count in (2, 3, 4, 8, 9, 16, 17, 4096)]
    assert lengths == [1, 3, 3, 3, 4, 4, 5, 12]
    facts = replace(play(stage("swiss", 9)), gone=frozenset("89"))
    assert play_all(facts).rounds == 4


def test_it_ends_when_one_is_left_but_not_while_others_only_sit_out():
    facts = play(stage("swiss", 4))
    assert swiss.exhausted(replace(facts, gone=frozenset("234")))
    for away in ("234", "1234"):
        waiting = replace(facts, sitting_out=frozenset(away))
        assert not swiss.exhausted(waiting)
        assert not swiss.draw(waiting).pairings


@pytest.mark.parametrize("kind", [None, Pause.ABSENT, Pause.LOSS, Pause.HALF])
def test_a_late_entrant_is_paired_and_is_not_first_in_line_for_the_bye(kind):
    facts = play(play(stage("swiss", 8, rounds=4)))
    missed = tuple(Rest(number, "9", kind, TERMS) for number in (1, 2) if kind)
    facts = replace(facts, groups=(tuple(ids(9)),), rests=missed, penalties={"9": 500})
    lowest = [row.entrant for row in standings(facts) if row.entrant != "9"][-1]
    draw = swiss.draw(facts)
    assert draw.rests == ((lowest, Pause.BYE),)
    assert notes(draw)[-1] == ("swiss-bye" if kind == Pause.HALF else "swiss-bye-missed", lowest)


def test_with_no_legal_round_it_gives_the_fewest_rematches_and_says_so():
    facts = by_hand(stage("swiss", 6, rounds=5), "1-4 2-5 3-6", "1-5 2-6 3-4", "1-6 2-4 3-5")
    draw = swiss.draw(facts)
    (again,) = [pair for pair, times in meetings(play(facts)).items() if times > 1]
    assert [set(note[1:]) for note in notes(draw) if note[0] == "swiss-rematch"] == [again]


def test_many_rematches_share_one_note():
    facts = play_all(stage("swiss", 10, rounds=9))
    draw = swiss.draw(replace(facts, plan=Plan("swiss", rounds=10)))
    assert (draw.notes[0].code, draw.notes[0].values["count"]) == ("swiss-rematches", 5)


def test_an_unusual_bye_says_why():
    facts = replace(by_hand(stage("swiss", 4), "1-2 3-4", "1-3 2-4"), gone=frozenset("4"))
    assert notes(swiss.draw(facts))[-1] == ("swiss-bye-higher", "1")
    facts = by_hand(stage("swiss", 3, rounds=3), "1-2 3", "1-3")
    facts = replace(facts, rests=(Rest(1, "1", Pause.BYE, TERMS),))
    assert notes(swiss.draw(facts))[-1] == ("swiss-bye-forced", "1")
    facts = by_hand(stage("swiss", 5, rounds=4), "4-5 1 2 3")
    assert notes(swiss.draw(replace(facts, gone=frozenset("45"))))[0] == ("swiss-bye-again", "3")


def test_who_is_moved_down_is_named_and_the_best_table_comes_first():
    draw = swiss.draw(by_hand(stage("swiss", 6, rounds=2), "1-4 2-5 3-6"))
    assert pairs_of(draw) == ["1-2", "4-3", "5-6"]
    assert notes(draw) == [("swiss-moved-down", "3")]


def test_club_mates_are_kept_apart_only_if_asked_and_never_across_wins():
    facts = with_clubs(stage("swiss", 8), "ABCDAEFG")
    assert pairs_of(swiss.draw(facts)) == ["1-6", "2-5", "3-7", "4-8"]
    assert "1-5" in pairs_of(swiss.draw(replace(facts, plan=Plan("swiss"))))
    facts = by_hand(with_clubs(stage("swiss", 4), "AABC"), "1-3 2-4")
    assert notes(swiss.draw(facts)) == [("swiss-club-mates", "1", "2")]


def test_the_draw_does_not_depend_on_ids():
    facts = stage("swiss", 11, rounds=11)
    names = dict(zip(ids(11), "qwertyuiopa", strict=True))
    named = replace(facts, groups=(tuple(names.values()),))
    first, second = (play_all(each, random.Random(1)).meetings for each in (facts, named))
    assert [tuple(map(names.get, m.entrants)) for m in first] == [m.entrants for m in second]


def test_side_one_is_shared_out():
    facts = play_all(stage("swiss", 40, rounds=8), random.Random(1))
    firsts = Counter(meeting.sides[0][0] for meeting in facts.meetings)
    assert {firsts[entrant] for entrant in facts.entrants} <= {3, 4, 5}


@pytest.mark.parametrize("count", sweep(range(2, 41), daily=range(2, 18)))
def test_every_field_plays_to_its_end_with_no_rematch_or_second_bye(count):
    rng = random.Random(count)
    for rounds in (None, rng.randint(1, swiss.most_rounds(count))):
        facts = play_all(stage("swiss", count, rounds=rounds), rng)
        assert facts.rounds == swiss.length(facts.plan, count)
        assert max((meetings(facts) + byes(facts)).values()) == 1


@pytest.mark.parametrize("count", sweep([*range(2, 17), 23, 30], daily=range(2, 11)))
def test_as_many_rounds_as_a_round_robin_never_reach_a_dead_end(count):
    for seed in range(5 if count <= 16 else 1):
        facts = stage("swiss", count, rounds=swiss.most_rounds(count))
        facts = play_all(facts, random.Random(seed) if seed != 1 else None)
        assert len(meetings(facts)) == count * (count - 1) // 2
        assert max((meetings(facts) + byes(facts)).values()) == 1


@pytest.mark.parametrize("count", [6, 7, 12, 13])
def test_a_search_out_of_patience_still_takes_a_safe_round(count, monkeypatch):
    monkeypatch.setattr(lookahead, "PATIENCE", 0)
    for seed in range(5):
        facts = stage("swiss", count, rounds=swiss.most_rounds(count))
        assert len(meetings(play_all(facts, random.Random(seed)))) == count * (count - 1) // 2


def test_nine_who_have_all_met_need_more_than_seven_newcomers_and_that_is_seen_quickly():
    search = Search()
    newcomers = range(9, 16)
    graph = [sum(1 << e for e in newcomers)] * 9
    graph += [sum(1 << e for e in range(16) if e != me) for me in newcomers]
    assert search.rounds(graph, 6) is None
    assert search.steps < 1000


def upset(facts, rng):
    """What happens at a real desk between rounds."""
    facts = replace(facts, sitting_out=frozenset())
    event = rng.randrange(8)
    if event == 0 and len(facts.present) > 3:
        return replace(facts, gone=facts.gone | {rng.choice(facts.present)})
    if event == 1 and len(facts.present) > 3:
        return replace(facts, sitting_out=frozenset([rng.choice(facts.present)]))
    if event == 2 and len(facts.present) != 10:
        return replace(facts, groups=(tuple(ids(len(facts.entrants) + 1)),))
    return facts


def all_pairings(entrants, barred=()):
    """None stands for the bye."""
    if not entrants:
        yield ()
    for other in entrants[1:]:
        if (pair := frozenset((entrants[0], other))) not in barred:
            rest = [entrant for entrant in entrants[1:] if entrant != other]
            yield from ((pair, *others) for others in all_pairings(rest, barred))


def rounds_kept(facts, pairing, ahead):
    """By trying every sequence of rounds."""
    active = [entrant for entrant in facts.entrants if entrant not in facts.gone]

    @cache
    def possible(met, had, rounds):
        if not rounds:
            return True
        counts = dict(zip(active, had, strict=True))
        ahead_in_byes = {frozenset((e, None)) for e in active if counts[e] > min(had)}
        legal = all_pairings(active + [None] * (len(active) % 2), met | ahead_in_byes)
        return any(possible(*after(met, had, each), rounds - 1) for each in legal)

    def after(met, had, pairs):
        more = (n + (frozenset((e, None)) in pairs) for e, n in zip(active, had, strict=True))
        return met | {pair for pair in pairs if None not in pair}, tuple(more)

    met, had = after(frozenset(meetings(facts)), [byes(facts)[e] for e in active], pairing)
    most = min(sum(frozenset((e, o)) not in met for o in active if o != e) for e in active)
    ahead = min(ahead, most + len(active) % 2)
    return next(rounds for rounds in range(ahead, -1, -1) if possible(met, had, rounds))


def assert_best_of_all_pairings(facts, draw):
    rows = [row for row in standings(facts) if row.entrant in facts.present]
    place = {row.entrant: number for number, row in enumerate(rows)}
    wins = {row.entrant: row.tally.wins for row in rows}
    missed = {row.entrant: row.tally.played < facts.rounds for row in rows}
    met, had, club = meetings(facts), byes(facts), facts.clubs.get

    def merit(pairing):
        tables = [tuple(pair) for pair in pairing if None not in pair]
        resting = [entrant for pair in pairing if None in pair for entrant in pair if entrant]
        faults = sum(met[pair] for pair in pairing), [had[entrant] for entrant in resting]
        return faults, (
            [(missed[entrant], -place[entrant]) for entrant in resting],
            sum(abs(wins[a] - wins[b]) for a, b in tables),
            sum((wins[a] - wins[b]) ** 2 for a, b in tables),
            sum(club(a, a) == club(b, b) for a, b in tables),
            sum((place[a] - place[b]) ** 2 for a, b in tables),
        )

    ours = [frozenset(p.sides[0] + p.sides[1]) for p in draw.pairings]
    ours += [frozenset((entrant, None)) for entrant, _ in draw.rests]
    faults, closeness = merit(ours)
    ahead = facts.plan.rounds - facts.rounds - 1
    kept = rounds_kept(facts, ours, ahead)
    for other in all_pairings(facts.present + [None] * (len(rows) % 2)):
        their_faults, their_closeness = merit(other)
        assert their_faults >= faults
        if their_faults == faults and their_closeness < closeness:
            assert rounds_kept(facts, other, ahead) < kept
        elif their_faults == faults and kept < ahead:
            assert rounds_kept(facts, other, ahead) <= kept


@pytest.mark.parametrize("count", sweep(range(2, 11), daily=range(2, 9)))
@pytest.mark.parametrize("upsets", [False, True])
def test_no_pairing_is_better_than_the_draw(count, upsets):
    for seed in range(4):
        rng = random.Random(f"{count}/{seed}")
        most = swiss.most_rounds(count)
        facts = stage("swiss", count, rounds=rng.randint(1, most) if seed % 2 else most)
        if seed % 4 > 1:
            facts = with_clubs(facts, rng.choices("ABC", k=count))
        facts = play(facts, rng)
        while not swiss.exhausted(facts):
            if upsets:
                facts = upset(facts, rng)
            draw = swiss.draw(facts)
            # Proving by brute force that a long, upset future is impossible takes minutes.
            if not upsets or len(facts.entrants) < 9 or facts.plan.rounds - facts.rounds <= 4:
                assert_best_of_all_pairings(facts, draw)
            facts = play(facts, rng, at_random(facts, rng) if upsets and seed % 3 else draw)


@pytest.mark.parametrize("seed", sweep(range(16), daily=range(4)))
def test_near_places_alone_give_as_good_a_draw_as_the_complete_graph(seed):
    rng = random.Random(seed)
    system = PointSystem(("points_for",)) if seed % 4 == 3 else None
    facts = stage("swiss", rng.randint(20, 70), system, rounds=12)
    if seed % 2:
        facts = with_clubs(facts, rng.choices("ABCDEFGHIJKL"[: rng.randint(2, 12)], k=70))
    while not swiss.exhausted(facts):
        facts = upset(facts, rng)
        field = Field(facts)
        near, every = field.near_costs(), field.all_costs()
        totals = [sum(map(c.get, cheapest_among(field.size, c))) for c in (near, every)]
        assert totals[0] == totals[1]
        facts = play(facts, rng if seed % 3 else None)


def test_the_costs_of_the_largest_and_longest_stage_fit_the_matching():
    facts = with_clubs(stage("swiss", MAX_ENTRANTS), "AA")
    facts = by_hand(facts, *[f"1-{MAX_ENTRANTS}"] * 2, *["1"] * (MAX_ROUNDS - 3))
    field = Field(facts)
    dearest = field.cost(0, field.line.index(str(MAX_ENTRANTS)))
    assert (MAX_ENTRANTS * dearest).bit_length() <= COST_BITS
