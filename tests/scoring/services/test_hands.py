import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.engine.codec import read_entry
from scoring.engine.game import play, start
from scoring.engine.presets import PRESETS
from scoring.engine.simulate import simulate_game
from scoring.errors import BadInput, Conflict, NotFound, Stale
from scoring.queries.history import tell
from scoring.queries.sheet import sheet_of
from scoring.services.editing import Edit
from scoring.services.hands import add_hand, change_hand, delete_hand, set_first_opener
from scoring.services.results import undo
from tests.tables import ANYONE, FOUR, WITH_REASON, played, reread, sit, won


def points_of(game):
    return [hand.award["points"] for hand in game.hands.all()]


def test_hands_add_up_to_a_pollona(game):
    played(game, won(1, 120), won(1, 85))
    game = reread(game)
    assert (game.totals, game.winner, game.pollona, game.revision) == ([205, 0], 1, True, 2)


def test_no_hand_follows_the_end(game):
    played(game, won(1, 120), won(1, 85))
    with pytest.raises(Conflict, match="over"):
        played(game, won(2, 10))
    assert game.hands.count() == 2


def test_impossible_pips_are_refused_by_the_players_name(game):
    with pytest.raises(BadInput, match="Raúl"):
        played(game, read_entry({"ending": "tranque", "pips": [5, 6, 7, 153]}))
    assert not reread(game).started


def test_the_same_key_again_changes_nothing_even_after_the_last_hand(game):
    edit = Edit(None, key="k", revision=0)
    for _ in range(2):
        saved = add_hand(game=game, entry=won(1, 200), edit=edit)
    assert (saved.totals, saved.revision, game.hands.count()) == ([200, 0], 1, 1)


def test_the_second_phone_is_told_both_scores(game):
    played(game, won(1, 35))
    with pytest.raises(Stale, match=r"35–0.*35–12") as refusal:
        add_hand(game=game, entry=won(2, 12), edit=Edit(None, revision=0))
    assert refusal.value.details == {"revision": 1, "saved": [35, 0], "sent": [35, 12]}
    assert reread(game).totals == [35, 0]


def test_a_stale_correction_is_stale_whatever_else_is_wrong_with_it(game):
    delete_hand(game=played(game, won(1, 35)), number=1, edit=ANYONE)
    with pytest.raises(Stale):
        change_hand(game=game, number=1, entry=won(1, 53), edit=Edit(None, revision=1))


def test_saving_a_hand_takes_no_more_queries_late_in_the_game(game, django_assert_num_queries):
    game = played(game, *[won(1, 1)] * 30)
    # Two of them are the test's own savepoint.
    with django_assert_num_queries(9):
        add_hand(game=game, entry=won(2, 5), edit=Edit(None, key="k"))


def test_correcting_the_last_hand_reopens_the_game_and_needs_a_reason(game):
    played(game, won(1, 120), won(1, 85))
    with pytest.raises(BadInput) as refusal:
        change_hand(game=game, number=2, entry=won(1, 58), edit=ANYONE)
    assert refusal.value.field == "reason"
    game = change_hand(game=game, number=2, entry=won(1, 58), edit=WITH_REASON)
    assert (game.totals, game.finished, game.winner, game.corrected) == (
        [178, 0],
        False,
        None,
        True,
    )
    assert tell(game.changes.first()) == "Hand 2 was corrected: from 205–0 to 178–0."


def test_a_correction_that_would_end_the_game_before_later_hands_is_refused(game):
    played(game, won(1, 100), won(1, 10), won(2, 30))
    with pytest.raises(Conflict, match="would end at hand 2"):
        change_hand(game=game, number=1, entry=won(1, 190), edit=ANYONE)
    assert points_of(game) == [[100, 0], [10, 0], [0, 30]]


def test_a_correction_leaves_alone_what_an_older_version_awarded(game):
    played(game, won(1, 10), won(2, 30), won(1, 5))
    hand = game.hands.get(number=3)
    hand.award["points"] = [7, 0]
    hand.save()
    assert change_hand(game=game, number=1, entry=won(2, 10), edit=ANYONE).totals == [7, 40]


def test_deleting_the_first_hand_moves_the_premiums_up(club):
    game = played(sit(club, "puerto-rican"), won(1, 10), won(2, 20), won(1, 30))
    delete_hand(game=game, number=1, edit=ANYONE)
    assert points_of(game) == [[0, 120], [105, 0]]


def test_a_correction_that_leaves_a_later_tie_without_its_opener_names_that_hand(club):
    tie = read_entry({"ending": "tranque", "pips": [5, 6, 7, 6]})
    game = played(sit(club, "double-six"), won(1, 10, opener=1), tie)
    with pytest.raises(Conflict, match="affects hand 2"):
        delete_hand(game=game, number=1, edit=ANYONE)


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_hand_that_is_not_there_cannot_be_deleted(game, number):
    with pytest.raises(NotFound):
        delete_hand(game=played(game, won(1, 10)), number=number, edit=ANYONE)


def test_the_first_opener_is_chosen_only_before_the_first_hand(game):
    assert set_first_opener(game=game, seat=3, edit=ANYONE).first_opener == 3
    with pytest.raises(BadInput):
        set_first_opener(game=game, seat=5, edit=ANYONE)
    with pytest.raises(Conflict):
        set_first_opener(game=played(game, won(1, 10)), seat=2, edit=ANYONE)


@pytest.mark.slow
@settings(max_examples=12)
@given(st.sampled_from(sorted(PRESETS)), st.integers())
def test_a_stored_game_is_the_engines_and_undo_walks_all_the_way_back(club, preset, seed):
    rules = PRESETS[preset]
    game = sit(club, preset, FOUR if rules.partners else [[name] for name in "ABCD"])
    state, sheets = start(rules), []
    for entry in simulate_game(rules, random.Random(seed)):
        sheets.append(sheet_of(game))
        state, game = play(state, entry), played(game, entry)
    assert sheet_of(reread(game)).state(rules) == state
    for earlier in reversed(sheets):
        assert sheet_of(undo(game=game, edit=WITH_REASON)) == earlier
