import pytest

from scoring.errors import BadInput, Conflict, Stale
from scoring.models import Game
from scoring.queries.history import tell
from scoring.services.editing import Edit
from scoring.services.hands import change_hand, delete_hand
from scoring.services.results import (
    clear_result,
    restore,
    set_forfeit,
    set_totals,
    stop_clock,
    undo,
)
from tests.tables import ANYONE, WITH_REASON, played, reread, sit, won


def test_the_same_totals_again_are_accepted_whatever_the_revision(game):
    for _ in range(2):
        saved = set_totals(game=game, totals=[200, 143], edit=Edit(None, revision=0))
    assert (saved.winner, saved.revision, saved.corrected) == (1, 1, False)


def test_other_totals_are_stale_or_need_a_reason(game):
    set_totals(game=game, totals=[200, 143], edit=ANYONE)
    with pytest.raises(Stale, match=r"200–143.*143–200"):
        set_totals(game=game, totals=[143, 200], edit=Edit(None, "Swapped", revision=0))
    with pytest.raises(BadInput, match="reason"):
        set_totals(game=game, totals=[143, 200], edit=Edit(None, "  "))
    game = set_totals(game=game, totals=[143, 200], edit=WITH_REASON)
    assert (game.winner, game.corrected) == (2, True)
    assert tell(game.changes.first()) == "Result changed from 200–143 to 143–200."


def test_totals_replace_hands_with_a_reason_and_the_hands_can_be_restored(game):
    played(game, won(1, 35), won(2, 12))
    with pytest.raises(BadInput, match="replacing"):
        set_totals(game=game, totals=[200, 90], edit=ANYONE)
    set_totals(game=game, totals=[200, 90], edit=WITH_REASON)
    assert not game.hands.exists()
    game = restore(change=game.changes.first(), edit=WITH_REASON)
    assert (game.totals, game.finished, game.hands.count()) == ([35, 12], False, 2)


def test_the_signed_totals_of_a_game_scored_by_hands_keep_its_hands(game):
    played(game, won(1, 120), won(1, 85))
    assert set_totals(game=game, totals=[205, 0], edit=ANYONE).revision == 2
    assert game.hands.count() == 2


@pytest.mark.parametrize("by_totals", [False, True])
def test_the_clock_gives_the_game_to_the_leader_and_no_pollona(game, by_totals):
    played(game, won(2, 90))
    if by_totals:
        game = set_totals(game=game, totals=[0, 90], timed=True, edit=ANYONE)
    else:
        game = stop_clock(game=game, edit=ANYONE)
    assert (game.winner, game.timed, game.pollona, game.hands.count()) == (2, True, False, 1)
    with pytest.raises(Conflict):
        played(game, won(1, 5))


def test_a_level_game_plays_on_unless_draws_are_allowed(club):
    with pytest.raises(BadInput):
        stop_clock(game=played(sit(club), won(1, 50), won(2, 50)), edit=ANYONE)
    level = played(sit(club, draws_allowed=True), won(1, 50), won(2, 50))
    drawn = stop_clock(game=level, edit=ANYONE)
    assert (drawn.finished, drawn.winner) == (True, None)


def test_a_timed_game_follows_its_corrected_hands(game):
    stop_clock(game=played(game, won(1, 50), won(2, 40)), edit=ANYONE)
    game = change_hand(game=game, number=2, entry=won(2, 60), edit=WITH_REASON)
    assert (game.winner, game.timed) == (2, True)
    game = change_hand(game=game, number=2, entry=won(2, 50), edit=WITH_REASON)
    assert (game.finished, game.timed) == (False, False)


@pytest.mark.parametrize(("absent", "winner"), [([2], 1), ([1, 1], 2), ([2, 1], None)])
def test_a_forfeit_goes_to_the_side_present(game, absent, winner):
    game = set_forfeit(game=game, absent=absent, edit=ANYONE)
    assert (game.finished, game.winner, game.totals, game.pollona) == (True, winner, [0, 0], False)


@pytest.mark.parametrize("absent", [[], [3], [0, 1]])
def test_a_forfeit_names_sides_of_this_table(game, absent):
    with pytest.raises(BadInput, match="from 1 to 2"):
        set_forfeit(game=game, absent=absent, edit=ANYONE)


def test_undo_brings_back_a_deleted_hand_and_then_runs_out(game):
    delete_hand(game=played(game, won(1, 35)), number=1, edit=ANYONE)
    assert undo(game=game, edit=ANYONE).totals == [35, 0]
    assert undo(game=game, edit=ANYONE).totals == [0, 0]
    with pytest.raises(Conflict, match="nothing to undo"):
        undo(game=game, edit=ANYONE)


def test_a_refused_undo_can_be_tried_again(game):
    played(game, won(1, 35), won(1, 170))
    with pytest.raises(BadInput):
        undo(game=game, edit=ANYONE)
    assert undo(game=game, edit=WITH_REASON).totals == [35, 0]


def test_the_host_hears_only_of_results(cup_game, host):
    played(cup_game, won(1, 120), won(1, 85))
    clear_result(game=cup_game, edit=WITH_REASON)
    assert host.told == [(1, False), (None, False)]
    assert cup_game.changes.first().host == "cup"


def test_the_hosts_refusal_undoes_the_whole_change(cup_game, host):
    played(cup_game, won(1, 200))
    host.final_played = True
    with pytest.raises(Conflict, match="void the final"):
        set_totals(game=cup_game, totals=[10, 200], edit=WITH_REASON)
    assert (reread(cup_game).winner, cup_game.hands.count()) == (1, 1)
    edit = Edit(None, "Swapped", void_later=True)
    assert set_totals(game=cup_game, totals=[10, 200], edit=edit).winner == 2


def test_what_the_host_voided_cannot_be_undone_from_the_pad(cup_game, host):
    played(cup_game, won(1, 200))
    host.closed = True
    with pytest.raises(Conflict, match="closed"):
        clear_result(game=cup_game, edit=WITH_REASON)
    game = clear_result(game=cup_game, edit=Edit(None, by_host=True))
    assert (game.started, game.corrected, len(host.told)) == (False, False, 1)
    host.closed = False
    with pytest.raises(Conflict, match="nothing to undo"):
        undo(game=game, edit=WITH_REASON)


def test_undo_never_gives_a_cleared_result_to_those_seated_since(cup_game):
    game = clear_result(game=played(cup_game, won(1, 200)), edit=WITH_REASON)
    Game.objects.filter(pk=game.pk).update(revision=game.revision + 1)
    with pytest.raises(Conflict, match="nothing to undo"):
        undo(game=game, edit=WITH_REASON)
