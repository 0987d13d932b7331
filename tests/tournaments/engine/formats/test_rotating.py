import csv
import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

from scoring.engine.notes import Refused
from tests.benchmarks.harness import networkx_seconds
from tests.benchmarks.rotating import round_seven
from tests.sweeps import sweep
from tests.tournaments.playing import TERMS, ids, play_out, play_round, random_totals, stage
from tournaments.engine.draw import Draw, Pairing
from tournaments.engine.facts import Pause, Rest
from tournaments.engine.formats import rotating
from tournaments.engine.formats.rotating import limits, rounds, whist
from tournaments.engine.formats.rotating.limits import most_rounds
from tournaments.engine.plan import MAX_ROUNDS, Plan
from tournaments.engine.stages import check_plans
from tournaments.engine.standings import standings
from tournaments.wording.notes import say_note

either_pairing = pytest.mark.parametrize("pairing", ["standings", "schedule"])


def field(count, seed="test", tables=None, **options):
    return replace(stage("rotating", count, **options), seed=str(seed), tables=tables)


def luck(facts):
    rng = random.Random(f"{facts.seed}/{facts.rounds}")
    return lambda sides: random_totals(rng)


def played(facts):
    facts, draws = play_out(facts, luck(facts))
    for note in (note for draw in draws for note in draw.notes):
        assert say_note(note.code, json.loads(json.dumps(note.values)))
    return facts, draws


def after(facts, count):
    for _ in range(count):
        facts, _ = play_round(facts, luck(facts))
    return facts


def by_hand(facts, *tables):
    """Each table reads "12-34"."""
    draw = Draw(tuple(Pairing(tuple(map(tuple, table.split("-")))) for table in tables))
    return play_round(facts, luck(facts), draw)[0]


def matches(facts):
    return [meeting.sides for meeting in facts.meetings]


def partners(tables):
    return Counter(frozenset(side) for sides in tables for side in sides)


def opponents(tables):
    return Counter(frozenset(two) for sides in tables for two in product(*sides))


def repeats(times):
    return times.total() - len(times)


def games(facts):
    return Counter(entrant for meeting in facts.meetings for entrant in meeting.entrants)


def seated(draw):
    return [entrant for pairing in draw.pairings for side in pairing.sides for entrant in side]


def noted(draw, code):
    return [note.values for note in draw.notes if note.code == code]


@either_pairing
@pytest.mark.parametrize("count", sweep(range(4, 41), daily=range(4, 20)))
def test_every_field_plays_to_the_end_with_new_partners_and_rests_in_turn(count, pairing):
    facts, draws = played(field(count, seed=count, pairing=pairing))
    assert len(draws) == limits.length(facts.plan, count)
    byes = dict.fromkeys(ids(count), 0)
    for draw in draws:
        resting = [entrant for entrant, kind in draw.rests if kind is Pause.BYE]
        assert sorted(seated(draw) + resting, key=int) == ids(count)
        assert len(resting) == count % 4
        assert noted(draw, "turn-for-bye") == ([{"entrants": resting}] if resting else [])
        for entrant in resting:
            byes[entrant] += 1
        assert max(byes.values()) - min(byes.values()) <= 1
    assert not repeats(partners(matches(facts)))


@either_pairing
def test_of_ten_players_over_five_rounds_each_rests_once(pairing):
    facts, draws = played(field(10, rounds=5, pairing=pairing))
    assert [len(draw.rests) for draw in draws] == [2] * 5
    assert sorted((rest.entrant for rest in facts.rests), key=int) == ids(10)


@pytest.mark.parametrize(
    "count", sweep([16, 17, 18, 19, 31, 50, 64, 99, 150, 200], daily=[16, 17, 18, 19, 31])
)
def test_five_rounds_by_standings_repeat_no_partner(count):
    facts, _ = played(field(count, rounds=5))
    assert not repeats(partners(matches(facts)))
    assert count < 20 or not repeats(opponents(matches(facts)))


@pytest.mark.parametrize("count", sweep(range(4, 17), daily=range(4, 11)))
def test_as_many_rounds_as_there_are_partners_reach_no_dead_end(count):
    facts, _ = played(field(count, rounds=most_rounds(count)))
    assert not repeats(partners(matches(facts)))


@pytest.mark.slow
def test_looking_ahead_is_what_avoids_the_dead_ends(monkeypatch):
    def evenings():
        return [played(field(9, seed, rounds=9)) for seed in range(8)]

    careful = evenings()
    assert not any(repeats(partners(matches(facts))) for facts, _ in careful)
    assert any(noted(draw, "looked-ahead") for _, draws in careful for draw in draws)
    monkeypatch.setattr(rounds, "is_tight", lambda history, turns: False)
    assert any(repeats(partners(matches(facts))) for facts, _ in evenings())


@pytest.mark.parametrize(
    ("split", "first_table"), [("1-4", (("1", "4"), ("2", "3"))), ("1-3", (("1", "3"), ("2", "4")))]
)
def test_a_table_splits_as_asked_whenever_that_repeats_no_partner(split, first_table):
    facts = field(24, partners=split)
    assert rotating.FORMAT.draw(facts).pairings[0].sides == first_table
    for _ in range(5):
        order = [row.entrant for row in standings(facts)]
        before = partners(matches(facts))
        facts, draw = play_round(facts, luck(facts))
        for pairing in draw.pairings:
            four = sorted(pairing.sides[0] + pairing.sides[1], key=order.index)
            asked = tuple(tuple(four[int(place) - 1] for place in side) for side in first_table)
            assert pairing.sides == asked or any(frozenset(side) in before for side in asked)


def test_in_a_large_field_tables_follow_the_standings_and_those_moved_down_are_named():
    facts = after(field(120), 3)
    order = [row.entrant for row in standings(facts)]
    draw = rotating.FORMAT.draw(facts)
    drops = {e: seat // 4 - order.index(e) // 4 for seat, e in enumerate(seated(draw))}
    assert max(map(abs, drops.values())) <= 2
    assert noted(draw, "moved-to-mix") == [{"entrants": [e for e in order if drops[e] > 0]}]
    assert len(draw.notes) == 1


def test_the_bye_goes_to_the_lowest_placed_who_has_not_had_one():
    facts = after(field(21), 2)
    rested = {rest.entrant for rest in facts.rests}
    due = [row.entrant for row in standings(facts) if row.entrant not in rested]
    assert rotating.FORMAT.draw(facts).rests == ((due[-1], Pause.BYE),)


@pytest.mark.parametrize(
    "count",
    sweep([*range(4, 41, 4), 5, 9, 13, 17, 21, 25, 29, 37, 41], daily=[4, 5, 8, 9, 12, 13, 16, 17]),
)
def test_the_full_schedule_is_a_whist_schedule(count):
    facts, _ = played(field(count, pairing="schedule", rounds=most_rounds(count)))
    everyone = [frozenset(two) for two in combinations(ids(count), 2)]
    assert partners(matches(facts)) == dict.fromkeys(everyone, 1)
    assert opponents(matches(facts)) == dict.fromkeys(everyone, 2)


def test_only_fields_of_4k_or_one_more_have_a_whist_schedule():
    assert all(count % 4 < 2 for count in range(4, 100) if whist.schedule(count))


def test_a_fixed_schedule_does_not_depend_on_results():
    facts = field(14, pairing="schedule", rounds=4)
    assert not limits.waits(facts.plan)
    assert played(facts)[1] == play_out(facts)[1]


@either_pairing
def test_a_real_evening_takes_five_rounds_and_repeats_no_more_than_it_did(shared, pairing):
    with (shared / "outside" / "rotating-night.csv").open(encoding="utf-8") as file:
        real = [
            [(row[f"team{side}_player1"], row[f"team{side}_player2"]) for side in (1, 2)]
            for row in csv.DictReader(file)
        ]
    count = len({player for sides in real for side in sides for player in side})
    assert count == 23
    for seed in range(10):
        facts, draws = played(field(count, seed, tables=5, games_each=4, pairing=pairing))
        assert [len(draw.pairings) for draw in draws] == [5, 5, 5, 5, 3]
        assert games(facts) == dict.fromkeys(ids(count), 4)
        assert {rest.kind for rest in facts.rests} == {Pause.REST}
        assert not repeats(partners(matches(facts)))
        assert repeats(opponents(matches(facts))) <= repeats(opponents(real))


@either_pairing
@pytest.mark.parametrize(
    ("count", "each", "tables"),
    [(5, 4, None), (6, 4, 9), (7, 4, 1), (8, 7, 1), (9, 4, 2), (10, 6, 2), (12, 3, 2), (30, 4, 3)],
)
def test_everyone_gets_their_games_on_the_tables_that_there_are(count, each, tables, pairing):
    facts, draws = played(field(count, tables=tables, games_each=each, pairing=pairing))
    assert games(facts) == dict.fromkeys(ids(count), each)
    assert max(len(draw.pairings) for draw in draws) == min(count // 4, tables or count)
    assert len(draws) == limits.length(facts.plan, count, tables)
    assert not repeats(partners(matches(facts)))


def test_whoever_a_withdrawal_leaves_short_of_games_is_named():
    facts = replace(after(field(8, games_each=3), 1), gone=frozenset("8"))
    facts, draws = played(facts)
    short = [entrant for entrant in ids(7) if games(facts)[entrant] < 3]
    assert len(short) == 2
    assert noted(draws[-1], "games-short") == [{"entrants": short}]
    assert max(games(facts).values()) == 3


@pytest.mark.parametrize(("kind", "left"), [(Pause.LOSS, 3), (Pause.HALF, 3), (Pause.ABSENT, 4)])
def test_a_missed_game_is_made_up_only_if_it_was_not_scored(kind, left):
    facts = after(replace(field(13, games_each=4), sitting_out=frozenset("1")), 1)
    facts = replace(facts, sitting_out=frozenset(), rests=(Rest(1, "1", kind, TERMS),))
    facts, draws = played(facts)
    short = [entrant for note in noted(draws[-1], "games-short") for entrant in note["entrants"]]
    assert games(facts)["1"] + short.count("1") == left


@either_pairing
@pytest.mark.parametrize("kind", [Pause.LOSS, Pause.HALF, Pause.ABSENT, None])
def test_whoever_missed_a_round_or_came_late_is_not_first_to_rest(kind, pairing):
    facts = after(field(8, rounds=7, pairing=pairing), 1)
    rests = (Rest(1, "9", kind, TERMS),) if kind else ()
    facts, draws = played(replace(facts, groups=(tuple(ids(9)),), rests=rests))
    assert all("9" in seated(draw) for draw in draws)
    assert not repeats(partners(matches(facts)))


def test_a_schedule_goes_on_after_a_round_set_by_hand():
    facts = by_hand(field(8, pairing="schedule", rounds=7), "12-34", "56-78")
    facts, _ = played(facts)
    assert facts.rounds == 7
    assert not repeats(partners(matches(facts)))


@either_pairing
@pytest.mark.parametrize("seed", range(12))
def test_players_come_and_go(seed, pairing):
    rng = random.Random(seed)
    facts = field(rng.randint(8, 20), seed, pairing=pairing, rounds=5)
    while not rotating.FORMAT.exhausted(facts):
        facts = replace(facts, sitting_out=frozenset(rng.sample(facts.entrants, rng.randint(0, 1))))
        present = facts.present
        facts, draw = play_round(facts, luck(facts))
        assert sorted(seated(draw) + [entrant for entrant, _ in draw.rests]) == sorted(present)
        assert len(draw.rests) < 4
        if rng.random() < 0.5:
            facts = replace(facts, gone=facts.gone | {rng.choice(present)})
        else:
            facts = replace(facts, groups=(tuple(ids(len(facts.entrants) + 1)),))
    assert not repeats(partners(matches(facts)))


def test_a_partner_that_cannot_be_avoided_is_pointed_out():
    facts = by_hand(by_hand(by_hand(field(8, rounds=5), "12-35"), "13-26"), "14-78")
    draw = rotating.FORMAT.draw(replace(facts, gone=frozenset("5678")))
    (again,) = noted(draw, "partners-repeat")
    assert "1" in again["entrants"]


def test_three_cannot_play():
    facts = field(6)
    assert rotating.FORMAT.exhausted(replace(facts, gone=frozenset("123")))
    waiting = replace(facts, sitting_out=frozenset("123"))
    assert not rotating.FORMAT.exhausted(waiting)
    assert rotating.FORMAT.draw(waiting) == Draw(())


@either_pairing
def test_a_draw_follows_from_the_seed_and_not_from_the_ids(pairing):
    facts = field(11, pairing=pairing, rounds=4)
    names = [f"x{99 - number}" for number in range(11)]
    named, _ = played(replace(facts, groups=(tuple(names),)))
    number = dict(zip(names, ids(11), strict=True))
    renamed = [tuple(tuple(map(number.get, side)) for side in sides) for sides in matches(named)]
    assert renamed == matches(played(facts)[0])


def test_partners_are_matched_as_cheaply_as_on_the_complete_graph():
    networkx_seconds(case := round_seven(64))
    assert len(case.draw().pairings) == 16


@pytest.mark.parametrize(
    ("count", "options", "where", "words"),
    [
        (3, {}, "entrants", "at least 4"),
        (8, {"rounds": 8}, "rounds", "at most 7 rounds"),
        (5, {"rounds": 6}, "rounds", "at most 5 rounds"),
        (8, {"games_each": 8}, "games_each", "at most 7 games"),
        (7, {"games_each": 6}, "games_each", "at most 4 games"),
        (23, {"games_each": 5}, "games_each", "Ask for 4 or 8 games"),
        (23, {"games_each": 3}, "games_each", "Ask for 4 games"),
        (10, {"games_each": 3}, "games_each", "Ask for 2 or 4 games"),
        (8, {"rounds": 3, "games_each": 3}, "games_each", "not both"),
    ],
)
def test_what_cannot_be_played_is_explained(count, options, where, words):
    with pytest.raises(Refused) as refused:
        check_what_is_asked(Plan("rotating", **options), count)
    assert refused.value.field.removeprefix("stages.0.") == where
    assert words in say_note(refused.value.note.code, refused.value.note.values)


def check_what_is_asked(plan, count):
    check_plans([plan])
    limits.check(plan, count)


@pytest.mark.parametrize("count", [*range(4, 12), 203])
def test_every_count_of_games_that_is_proposed_can_be_played(count):
    for each in range(1, MAX_ROUNDS + 1):
        try:
            limits.check(Plan("rotating", games_each=each), count)
            accepted = [each]
        except Refused as refused:
            accepted = [n for k, n in refused.note.values.items() if k in ("fewer", "more", "most")]
        for games_each in accepted:
            plan = Plan("rotating", games_each=games_each)
            limits.check(plan, count)
            assert count * games_each % 4 == 0
            assert limits.length(plan, count) <= MAX_ROUNDS
