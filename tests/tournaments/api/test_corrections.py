import pytest

from scoring.models import Change, Game
from tests.tournaments.event import ok, refused

WHY = {"reason": "Misread sheet"}


@pytest.fixture
def cup(event):
    """The semi-finals are played, and the final and the match for third are drawn."""
    cup = event(4, {"format": "knockout", "third_place": True})
    cup.play(1)
    cup.draw()
    return cup


def clear(event, first, second, query=""):
    game = event.match(first, second)["games"][0]
    return event.api.delete(f"games/{game}/result?reason=Wrong+table{query}")


@pytest.mark.slow
def test_a_semi_final_corrected_before_the_final_changes_both_matches(cup):
    final = cup.match(1, 2)["games"][0]
    refused(cup.put(4, 1), 422)
    cup.beat(4, 1, **WHY)
    assert cup.pairs() == [(4, 2), (1, 3)]
    assert Game.objects.get(pk=final).seats.first().player.name == "P4a"
    refused(cup.put(4, 2, revision=0), 409)


def test_after_the_final_it_is_refused_until_the_final_is_voided(cup):
    cup.beat(1, 2, 200, 143)
    error = refused(cup.put(4, 1, **WHY), 409)
    assert "Final" in error["message"]
    assert [match["id"] for match in error["matches"]] == [cup.match(1, 2)["id"]]
    assert (cup.champion, cup.match(1, 4)["winner"]) == (1, 1)
    cup.beat(4, 1, void_later=True, **WHY)
    assert (cup.champion, cup.match(4, 2)["winner"]) == (None, None)
    voided = Change.objects.get(action="result-cleared")
    assert (voided.before["totals"], voided.values["place"]["sides"]) == ([200, 143], ["E1", "E2"])


@pytest.mark.slow
def test_corrected_points_with_the_same_winner_leave_the_final_alone(cup):
    cup.play_round()
    cup.beat(1, 4, 215, 7, **WHY)
    assert (cup.champion, cup.state["finished"], cup.row(1)["points_for"]) == (1, True, 415)


@pytest.mark.slow
def test_a_cleared_result_takes_its_winner_out_of_the_next_slot(cup):
    ok(clear(cup, 1, 4))
    assert cup.match(1, 4)["winner"] is None
    assert (cup.pairs(2), cup.round(2)["matches"][0]["games"]) == ([(2,), (3,)], [])
    cup.beat(1, 4)
    cup.play_round(2)
    assert cup.champion == 1


@pytest.mark.slow
def test_a_corrected_group_game_changes_who_goes_through(event):
    cup = event(3, {"format": "round-robin", "advance": 2}, "knockout")
    cup.play(3)
    cup.draw()
    cup.beat(3, 2, **WHY)
    assert cup.pairs() == [(1, 3)]
    cup.play_round()
    assert "E1 against E3" in refused(cup.put(2, 3, **WHY), 409)["message"]


@pytest.mark.slow
def test_a_newcomer_to_a_second_table_takes_the_place_of_whoever_drops_out(event):
    cup = event(4, {"format": "round-robin", "advance": 3}, "round-robin")
    cup.play(3)
    before = [cup.pairs(cup.draw()["number"]) for _ in range(3)]
    cup.beat(4, 3, **WHY)
    after = [[tuple(4 if seed == 3 else seed for seed in pair)] for [pair] in before]
    assert [cup.pairs(number) for number in (4, 5, 6)] == after


@pytest.mark.slow
def test_published_swiss_rounds_stay_as_drawn(event):
    swiss = event(8, {"format": "swiss", "rounds": 3})
    swiss.play(2)
    second, (one, other) = swiss.pairs(2), swiss.pairs(1)[0]
    won = swiss.row(max(one, other))["won"]
    swiss.beat(max(one, other), min(one, other), **WHY)
    assert (swiss.pairs(2), swiss.row(max(one, other))["won"]) == (second, won + 1)


@pytest.mark.slow
def test_a_correction_that_makes_the_third_game_needless_asks_to_void_it(event):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    for pair in (1, 2), (2, 1), (2, 1):
        cup.beat(*pair)
    refused(cup.put(1, 2, game=1, **WHY), 409)
    cup.beat(1, 2, game=1, void_later=True, **WHY)
    assert (cup.champion, len(cup.match(1, 2)["games"])) == (1, 2)


@pytest.mark.slow
def test_a_replayed_final_goes_when_the_first_is_corrected(event):
    cup = event(2, "double-elimination")
    cup.play(1)
    cup.draw()
    cup.beat(2, 1)
    cup.draw()
    game = cup.round(2)["matches"][0]["games"][0]
    ok(cup.api.put(f"games/{game}/result", {"totals": [200, 9], **WHY}))
    assert (cup.state["rounds"], cup.champion) == (2, 1)


@pytest.mark.slow
def test_forfeits_are_credited_and_a_double_one_sends_nobody_on(event, api):
    cup = event(4, "knockout")
    single, double = (match["games"][0] for match in cup.draw()["matches"])
    ok(api.put(f"games/{single}/result", {"forfeit": [1]}))
    ok(api.put(f"games/{double}/result", {"forfeit": [1, 2]}))
    figures = [[cup.row(n)[k] for k in ("lost", "points_for", "points_against")] for n in (4, 1, 2)]
    assert figures == [[0, 200, 100], [1, 0, 200], [1, 0, 200]]
    assert (cup.champion, cup.state["finished"]) == (4, True)


@pytest.mark.slow
def test_a_round_taken_back_leaves_no_trace(event, api):
    swiss = event(7, {"format": "swiss", "rounds": 4})
    swiss.play(2)
    rows = swiss.rows()
    swiss.play(1)
    first_draw = swiss.pairs(), swiss.round()["byes"]
    refused(api.delete(f"{swiss.url}/rounds/2?reason=x"), 409)
    assert refused(api.delete(f"{swiss.url}/rounds/3"), 422)["field"] == "reason"
    ok(api.delete(f"{swiss.url}/rounds/3?reason=Wrong+draw"))
    assert (swiss.rows(), Game.objects.count()) == (rows, 6)
    swiss.draw()
    assert (swiss.pairs(), swiss.round()["byes"]) == first_draw


@pytest.mark.slow
def test_two_devices_save_and_the_second_sees_both_scores(cup):
    cup.beat(1, 2, 200, 143, revision=0)
    cup.beat(1, 2, 200, 143, revision=0)
    error = refused(cup.put(1, 2, 200, 134, revision=0), 409)
    assert (error["saved"], error["sent"]) == ([200, 143], [200, 134])
