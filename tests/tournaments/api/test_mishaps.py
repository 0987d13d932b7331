import pytest

from scoring.models import Game
from tests.sweeps import slow
from tests.tournaments.event import ok, refused

SWISS = {"format": "swiss", "rounds": 4}


def record(row):
    return row["played"], row["won"], row["points_for"], row["points_against"]


@pytest.mark.slow
def test_a_late_entrant_has_no_wins_is_paired_and_does_not_get_the_bye(event):
    swiss = event(6, SWISS)
    swiss.play(2)
    ok(swiss.enter())
    assert record(swiss.row(7)) == (2, 0, 0, 400)
    assert swiss.draw()["byes"] != [swiss.ids[7]]
    assert any(7 in pair for pair in swiss.pairs())
    ok(swiss.enter(query="?missed=absent"))
    assert record(swiss.row(8)) == (0, 0, 0, 0)


@pytest.mark.slow
def test_a_late_entrant_to_a_round_robin_still_meets_everyone(event):
    league = event(3, "round-robin")
    league.play(1)
    ok(league.enter())
    league.finish()
    assert [row["played"] for row in league.rows()] == [3] * 4


def test_a_round_by_hand_points_out_rematches_and_those_left_out(event):
    swiss = event(6, SWISS)
    round = ok(swiss.set_round((1, 2), (3, 4)))
    assert "E5 and E6" in round["notes"][-1]
    assert (round["byes"], record(swiss.row(5))) == ([], (0, 0, 0, 0))
    swiss.play_round()
    assert "placed twice" in refused(swiss.set_round((1, 2), (1, 3)), 422)["message"]
    round = ok(swiss.set_round((2, 1), (3, 5), byes=(4, 6)))
    assert "E2 and E1 have met" in round["notes"][-1]
    assert swiss.row(6)["won"] == 1


def test_a_withdrawal_in_mid_round_forfeits_one_table_and_is_needed_once(event):
    swiss = event(6, SWISS)
    before = swiss.draw()["matches"]
    leaver, opponent = swiss.sides(before[0])
    for _ in range(2):
        assert ok(swiss.about(leaver, "withdraw"))["status"] == "withdrawn"
    after = swiss.round()["matches"]
    assert (after[0]["winner"], after[1:]) == (2, before[1:])
    assert record(swiss.row(opponent)) == (1, 1, 200, 100)
    swiss.play_round()
    swiss.finish()
    assert record(swiss.row(leaver)) == (1, 0, 0, 200)


@pytest.mark.slow
@pytest.mark.parametrize("drawn_ahead", [0, 4])
@pytest.mark.parametrize(("played", "games", "theirs"), [("keep", 5, (5, 1)), ("annul", 4, (0, 0))])
def test_a_round_robin_keeps_or_annuls_what_was_played(event, played, games, theirs, drawn_ahead):
    league = event(6, "round-robin")
    league.play(1)
    ahead = [league.draw()["number"] for _ in range(drawn_ahead)]
    ok(league.about(1, "withdraw", played=played))
    for number in ahead:
        league.play_round(number)
    league.finish()
    assert record(league.row(1))[:2] == theirs
    assert {league.row(seed)["played"] for seed in range(2, 7)} == {games}
    assert league.champion == 2


def test_coming_straight_back_reopens_the_match(event):
    swiss = event(4, {"format": "swiss", "rounds": 3})
    before = swiss.draw()["matches"]
    ok(swiss.about(1, "withdraw"))
    ok(swiss.about(1, "return"))
    assert swiss.round()["matches"] == before


@pytest.mark.slow
def test_coming_back_later_counts_the_missed_round_as_set(event):
    swiss = event(6, SWISS)
    swiss.play(1)
    ok(swiss.about(1, "withdraw"))
    swiss.play(1)
    ok(swiss.about(1, "return", missed="half"))
    assert swiss.row(1)["wins"] == 1.5


@pytest.mark.slow
def test_a_disqualified_leader_goes_last_and_the_next_goes_through(event):
    cup = event(4, {"format": "round-robin", "advance": 2}, "knockout")
    cup.play(3)
    refused(cup.about(1, "withdraw", disqualify=True), 422)
    ok(cup.about(1, "withdraw", disqualify=True, reason="Signals"))
    assert cup.places()[-1] == (4, 1)
    cup.draw()
    assert cup.pairs() == [(2, 3)]
    assert "cannot be annulled" in refused(cup.about(2, "withdraw", played="annul"), 409)["message"]


def test_sitting_out_is_for_one_round_and_scores_nothing(event):
    swiss = event(5, SWISS)
    ok(swiss.about(1, "sit-out"))
    round = swiss.draw()
    assert (round["absent"], round["byes"], swiss.row(1)["played"]) == ([swiss.ids[1]], [], 0)
    swiss.play_round()
    swiss.draw()
    assert any(1 in pair for pair in swiss.pairs())


def players_of(match):
    return {seat.player.name for seat in Game.objects.get(pk=match["games"][0]).seats.all()}


def test_substitutes_leave_past_games_as_they_were_played(event, api):
    league = event(4, {"format": "round-robin", "league": True})
    league.draw()
    league.beat(1, 2)
    lineup = {"entrant": league.ids[1], "players": ["P1a", "Yoel"]}
    ok(api.put(f"matches/{league.match(1, 3)['id']}/lineup", lineup))
    assert ["Yoel" in players_of(league.match(1, seed)) for seed in (2, 3, 4)] == [0, 1, 0]
    league.beat(1, 3)
    url = f"entrants/{league.ids[1]}/players"
    assert "already plays" in refused(api.put(url, {"players": ["P1a", "P2a"]}), 422)["message"]
    ok(league.about(2, "withdraw"))
    ok(api.put(url, {"players": ["P2a", "P1b"]}))
    assert players_of(league.match(1, 4)) == {"P2a", "P1b", "P4a", "P4b"}
    assert players_of(league.match(1, 2)) == {"P1a", "P1b", "P2a", "P2b"}


def test_a_penalty_takes_points_once_and_can_be_lifted(event, api):
    league = event(2, "round-robin")
    league.finish()
    refused(league.about(1, "penalties", points=25, reason=" "), 422)
    refused(league.about(1, "penalties", points=25, reason="Signals", player="P2a"), 422)
    for _ in range(2):
        sent = {"points": 25, "reason": "Signals", "player": "p1A", "key": "a"}
        penalty = ok(league.about(1, "penalties", **sent))
    ok(league.about(1, "penalties", reason="Slow play"))
    assert [league.row(seed)["effectiveness"] for seed in (1, 2)] == [75, -100]
    assert [p["player"] for p in ok(api.get(f"{league.url}/penalties"))] == ["P1a", None]
    ok(api.delete(f"entrants/{league.ids[1]}/penalties/{penalty['id']}"))
    assert league.row(1)["effectiveness"] == 100


@pytest.mark.slow
def test_the_same_foul_again_is_another_penalty_in_the_round_being_played(event, api):
    league = event(4, {"format": "round-robin", "league": True})
    league.draw()
    for number, key in ((1, "a"), (2, "b"), (2, ""), (2, "")):
        assert (
            ok(league.about(1, "penalties", points=25, reason="Late", key=key))["round"] == number
        )
        league.play_round(1)
    assert league.row(1)["effectiveness"] == 100 - 4 * 25


def swap(event, first, second, **more):
    body = {"entrants": [event.ids[first], event.ids[second]], **more}
    return event.post(f"rounds/{event.state['rounds']}/swap", body)


@pytest.mark.slow
def test_a_swap_moves_seats_and_byes_and_points_out_a_rematch(event):
    swiss = event(5, SWISS)
    swiss.play_round(ok(swiss.set_round((1, 2), (3, 4), byes=[5]))["number"])
    ok(swiss.set_round((1, 3), (4, 5), byes=[2]))
    round = ok(swap(swiss, 2, 3))
    assert (swiss.pairs(), round["byes"]) == ([(1, 2), (4, 5)], [swiss.ids[3]])
    assert "E1 and E2 have met" in round["notes"][-1]
    swiss.beat(4, 5)
    assert "E4 against E5" in refused(swap(swiss, 1, 4), 409)["message"]


@pytest.mark.parametrize("earlier", [(), slow(("round-robin",))])
def test_a_bracket_is_rearranged_in_its_first_round(event, earlier):
    cup = event(3, *earlier, "knockout")
    cup.play(3 * len(earlier))
    cup.draw()
    assert ok(swap(cup, 1, 3))["byes"] == [cup.ids[3]]
    cup.play_round()
    cup.draw()
    assert cup.pairs() == [(3, 1)]
    refused(swap(cup, 1, 3), 409)


def test_rounds_are_added_and_dropped(event, api):
    swiss = event(4, {"format": "swiss", "rounds": 2})
    swiss.finish()
    url = f"{swiss.url}/length"
    assert not ok(api.put(url, {"rounds": 3}))["finished"]
    refused(api.put(url, {"rounds": 4}), 422)
    refused(api.put(url, {"rounds": 1}), 422)
    assert ok(api.put(url, {"rounds": 2}))["finished"]


def test_a_round_robin_is_cut_short_or_goes_into_another_leg(event, api):
    league = event(4, "round-robin")
    league.play(2)
    assert ok(api.put(f"{league.url}/length", {"rounds": 2}))["finished"]
    ok(api.put(f"{league.url}/length", {"rounds": 4}))
    league.finish()
    assert {row["played"] for row in league.rows()} == {4}


def test_closing_waits_for_the_open_table_and_then_locks_until_reopened(event):
    league = event(4, "round-robin")
    league.draw()
    (first, second), (third, fourth) = league.pairs()
    league.beat(first, second, 200, 0)
    assert "Table 2" in refused(league.post("close"), 409)["message"]
    league.beat(third, fourth)
    assert ok(league.post("close"))["finished"]
    assert league.champion == first
    for response in league.put(second, first, reason="x"), league.post("rounds"):
        assert "Reopen" in refused(response, 409)["message"]
    assert not ok(league.post("reopen"))["finished"]
    league.draw()


def test_those_who_do_not_check_in_are_left_out_and_can_come_late(event):
    swiss = event(5, {"format": "swiss", "rounds": 3})
    refused(swiss.post("check-in/close"), 409)
    for seed in (1, 2, 4, 5):
        ok(swiss.about(seed, "check-in"))
    ok(swiss.post("check-in/close"))
    assert (swiss.draw()["byes"], len(swiss.rows())) == ([], 4)
    ok(swiss.about(3, "return"))
    assert swiss.row(3)["lost"] == 1


def test_matches_queue_for_tables_and_one_entrant_keeps_theirs(event, api):
    swiss = event(8, SWISS, tables=2)
    refused(api.patch(f"entrants/{swiss.ids[8]}", {"table": 3}), 422)
    assert ok(api.patch(f"entrants/{swiss.ids[8]}", {"table": 1}))["name"] == "E8"

    def tables():
        return [match["table"] for match in swiss.round()["matches"]]

    ok(swiss.set_round((1, 2), (3, 4), (5, 6), (7, 8)))
    assert tables() == [2, None, None, 1]
    swiss.beat(1, 2)
    assert tables() == [2, 2, None, 1]
    ok(api.delete(f"games/{swiss.match(1, 2)['games'][0]}/result?reason=Wrong+table"))
    assert tables() == [None, 2, None, 1]


@pytest.mark.slow
def test_a_swap_asks_before_giving_a_forfeit_win_to_another(event):
    swiss = event(5, SWISS)
    ok(swiss.set_round((1, 2), (3, 4), byes=[5]))
    ok(swiss.about(2, "withdraw"))
    assert "E1 against E2" in refused(swap(swiss, 1, 5), 409)["message"]
    assert swiss.pairs() == [(1, 2), (3, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("ahead", [0, 2])
@pytest.mark.parametrize("leaving", [(1, 2), (2, 1)])
def test_two_who_leave_a_round_robin_both_forfeit_their_match(event, leaving, ahead):
    league = event(4, "round-robin")
    league.play(1)
    for _round in range(ahead):
        league.draw()
    for seed in leaving:
        ok(league.about(seed, "withdraw"))
    for number in (2, 3):
        league.play_round(league.draw(number=number)["number"])
    assert league.state["finished"]
    assert [record(league.row(seed)) for seed in (1, 2)] == [(3, 1, 200, 500)] * 2


@pytest.mark.slow
def test_a_round_robin_ends_when_only_those_who_left_owe_each_other(event):
    league = event(3, "round-robin")
    league.play(2)
    for seed in (seed for seed in (1, 2, 3) if league.row(seed)["played"] == 1):
        ok(league.about(seed, "withdraw"))
    assert league.state["finished"]


def test_clearing_the_game_of_one_who_has_left_answers_with_its_forfeit(event):
    swiss = event(5, SWISS)
    ok(swiss.set_round((1, 2), (3, 4), byes=[5]))
    game = swiss.beat(1, 2)["id"]
    ok(swiss.about(1, "withdraw"))
    cleared = ok(swiss.api.delete(f"games/{game}/result?reason=x"))
    assert (cleared, cleared["forfeit"]) == (ok(swiss.api.get(f"games/{game}")), [1])


@pytest.mark.slow
def test_a_final_is_filled_from_a_fixture_revived_after_it_was_drawn(event):
    cup = event(4, "double-elimination")
    cup.play(1)
    cup.draw()
    cup.beat(1, 2)
    ok(cup.api.put(f"games/{cup.match(3, 4)['games'][0]}/result", {"forfeit": [1, 2]}))
    cup.draw()
    cup.beat(4, 3, reason="They had played")
    cup.play(1)
    assert cup.pairs(3) == [(1, 2)]
    cup.play_round(3)
    assert (cup.state["finished"], cup.champion) == (True, 1)


@pytest.mark.slow
def test_an_event_is_not_over_while_a_result_of_an_earlier_stage_is_cleared(event):
    cup = event(3, {"format": "round-robin", "advance": 2}, "round-robin")
    cup.finish()
    ok(cup.api.delete(f"games/{cup.match(1, 3)['games'][0]}/result?reason=x"))
    assert (cup.state["finished"], cup.champion) == (False, None)
    cup.beat(1, 3)
    assert (cup.state["finished"], cup.champion) == (True, 1)
