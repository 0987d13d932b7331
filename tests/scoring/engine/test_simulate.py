import random
from collections import Counter
from statistics import median

import dominoes
import pytest

from scoring.engine.game import play, start
from scoring.engine.presets import PRESETS
from scoring.engine.simulate import simulate_game, simulate_hand
from tests.scoring.engine.table import domino, game, rules, tranque


def simulated(table, hands):
    """Plays game after game; `play` raises if it refuses a hand."""
    rng = random.Random(9)
    state = start(table)
    for _ in range(hands):
        entry = simulate_hand(state, rng)
        state = play(state, entry)
        yield entry, state.awards[-1]
        if state.finished:
            state = start(table)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_twenty_thousand_real_hands_are_all_accepted(preset):
    table = PRESETS[preset]
    seen = Counter()
    for entry, _ in simulated(table, 20_000):
        seen.update([entry.ending, *(claim.name for claim in entry.bonuses)])
    assert seen["domino"] + seen["tranque"] == 20_000
    assert set(seen) == {"domino", "tranque", *(bonus.name for bonus in table.bonuses)}


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("preset", ["double-six-solo", "cuban"])
def test_real_hands_of_two_or_three_players_are_accepted(preset, players):
    table = rules(preset, players=players, partners=False)
    heaviest = max(max(entry.pips) for entry, _ in simulated(table, 2_000))
    # More than seven double-six tiles can weigh: in that game, someone drew.
    assert heaviest > 69


@pytest.mark.slow
def test_cuban_play_has_its_known_shape():
    hands = list(simulated(rules(), 3_000))
    assert 0.55 < sum(entry.ending == "tranque" for entry, _ in hands) / len(hands) < 0.65
    assert 38 <= median(award.counted for _, award in hands) <= 44


def test_same_seed_plays_the_same_finished_game():
    entries = simulate_game(rules(), random.Random(1))
    assert entries == simulate_game(rules(), random.Random(1))
    assert game(rules(), *entries).finished


@pytest.mark.slow
def test_double_six_pairs_agree_with_the_dominoes_package(monkeypatch):
    """It counts every pip left and voids a tie. Its points are negative for the second pair."""
    rng = random.Random(6)
    monkeypatch.setattr(random, "shuffle", rng.shuffle)
    seen = Counter()
    for _ in range(3_000):
        theirs = dominoes.Game.new(starting_player=rng.randrange(4))
        while theirs.result is None:
            theirs.make_move(*rng.choice(theirs.valid_moves))
        pips = [sum(tile.first + tile.second for tile in hand) for hand in theirs.hands]
        entry = domino(theirs.result.player + 1, *pips) if theirs.result.won else tranque(*pips)
        [award] = game(rules("double-six", tie="void"), entry).awards
        points = theirs.result.points
        assert award.points == (max(points, 0), max(-points, 0))
        seen[award.reason.code] += 1
    assert set(seen) == {"domino", "tranque-side", "tie-void"}
