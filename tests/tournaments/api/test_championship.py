import pytest

from tests.tournaments.event import ok, refused


def test_knockout_of_five(event):
    cup = event(5, "knockout")
    first = cup.draw()
    assert cup.pairs() == [(4, 5)]
    assert sorted(cup.seeds[entrant] for entrant in first["byes"]) == [1, 2, 3]
    assert "E4 against E5" in refused(cup.post("rounds"), 409)["message"]
    cup.beat(5, 4)
    assert cup.round()["matches"][0]["winner"] == 2
    cup.play(1)
    assert cup.pairs() == [(1, 5), (2, 3)]
    cup.play(1)
    assert (cup.state["finished"], cup.champion, cup.state["rounds"]) == (True, 1, 3)
    assert (cup.row(1)["played"], cup.row(1)["won"]) == (2, 2)
    assert "No round is left" in refused(cup.post("rounds"), 409)["message"]


@pytest.mark.slow
def test_semi_final_losers_meet_and_no_champion_comes_before_the_final(event):
    cup = event(4, {"format": "knockout", "third_place": True})
    cup.play(1)
    cup.draw()
    cup.beat(4, 3)
    assert (cup.champion, cup.state["finished"]) == (None, False)
    cup.beat(2, 1)
    assert (cup.champion, cup.state["finished"]) == (2, True)
    assert cup.places() == [(1, 2), (2, 1), (3, 4), (4, 3)]


@pytest.mark.slow
def test_with_three_the_one_loser_is_third(event):
    cup = event(3, {"format": "knockout", "third_place": True})
    cup.finish()
    assert cup.pairs(2) == [(1, 2)]
    assert cup.places() == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.slow
def test_best_of_three_won_two_nil_has_no_third_game(event, api):
    cup = event(2, {"format": "knockout", "best_of": 3})
    assert len(cup.draw()["matches"][0]["games"]) == 1
    cup.beat(1, 2)
    assert cup.champion is None
    cup.beat(1, 2, 210, 0)
    games = cup.match(1, 2)["games"]
    assert (len(games), cup.champion) == (2, 1)
    refused(api.post(f"games/{games[-1]}/hands", {"winner": 2, "points": 10}), 409)


@pytest.mark.slow
def test_round_robin_of_five_can_be_drawn_ahead(event):
    league = event(5, "round-robin")
    rounds = [league.draw() for _ in range(5)]
    refused(league.post("rounds"), 409)
    assert [[match["table"] for match in r["matches"]] for r in rounds] == [[1, 2]] * 5
    assert sorted(league.seeds[e] for r in rounds for e in r["byes"]) == [1, 2, 3, 4, 5]
    for number in (5, 2, 3, 1, 4):
        assert not league.state["finished"]
        league.play_round(number)
    assert [(row["played"], row["won"]) for row in league.rows()] == [(4, 4 - n) for n in range(5)]
    assert league.champion == 1


def test_a_league_opens_every_round_at_once(event):
    league = event(6, {"format": "round-robin", "league": True})
    assert league.draw()["number"] == 1
    assert league.state["rounds"] == 5


def circle(event, *stages):
    cup = event(3, *stages)
    for _ in range(3):
        cup.draw()
    for winner, loser in (1, 2), (2, 3), (3, 1):
        cup.beat(winner, loser, 200, 150)
    return cup


@pytest.mark.slow
def test_a_shared_first_place_gives_no_champion_until_it_is_settled(event):
    league = circle(event, "round-robin")
    assert league.places() == [(1, 1), (1, 2), (1, 3)]
    assert (league.state["finished"], league.champion) == (True, None)
    ok(league.post("ties", {"method": "lot", "order": [league.ids[n] for n in (3, 1, 2)]}))
    assert league.champion == 3


def test_a_tie_on_the_line_waits_for_a_lot(event):
    cup = circle(event, {"format": "round-robin", "advance": 2}, "knockout")
    error = refused(cup.post("rounds"), 409)
    assert "E1, E2 and E3 are level" in error["message"]
    assert ok(cup.api.get(f"{cup.url}/ties"))[0]["places"] == 2
    refused(cup.post("ties", {"method": "lot", "order": [cup.ids[1]] * 3}), 422)
    ok(cup.post("ties", {"method": "lot"}))
    refused(cup.post("ties", {"method": "lot"}), 409)
    cup.draw()
    assert [place for place, _ in cup.places(1)] == [1, 2, 3]
    assert cup.pairs() == [tuple(seed for _, seed in cup.places(1)[:2])]
    assert "settled by lot" in cup.rows(1)[1]["reason"]


def test_a_play_off_settles_the_tie_and_adds_nothing_to_the_table(event):
    cup = circle(event, {"format": "round-robin", "advance": 2}, "knockout")
    ok(cup.post("ties", {"method": "play-off"}))
    refused(cup.post("rounds"), 409)
    for winner, loser in (3, 1), (3, 2), (2, 1):
        cup.beat(winner, loser)
    assert cup.places() == [(1, 3), (2, 2), (3, 1)]
    assert {(row["played"], row["settled_by"]) for row in cup.rows()} == {(2, "play-off")}
    cup.draw()
    assert cup.pairs() == [(3, 2)]


@pytest.mark.slow
def test_each_stage_and_round_has_its_own_target_and_length(event, api):
    stages = {"format": "round-robin", "target": 100}, {"format": "knockout", "best_of": 3}
    cup = event(3, *stages)
    for _ in range(3):
        cup.draw()
    for pair in (1, 2), (1, 3), (2, 3):
        cup.beat(*pair, 124, 78)
    assert (cup.row(1)["effectiveness"], cup.row(1)["difference"]) == (44, 92)
    cup.draw(target=150, best_of=1)
    refused(cup.put(2, 3, 124, 78), 422)
    cup.beat(2, 3, 150, 78)
    cup.play(1)
    assert len(cup.match(1, 2)["games"]) == 2


@pytest.mark.slow
def test_a_level_timed_game_is_a_draw_only_where_allowed(event):
    cup = event(2, "round-robin", "knockout", draws=True)
    cup.draw()
    refused(cup.put(1, 2, 90, 90), 422)
    cup.beat(1, 2, 90, 90, timed=True)
    assert [(row["drawn"], row["wins"]) for row in cup.rows()] == [(1, 0.5)] * 2
    cup.draw()
    refused(cup.put(1, 2, 90, 90, timed=True), 422)
    assert not cup.beat(1, 2, 90, 0, timed=True)["pollona"]
    assert cup.champion == 1


def test_a_game_scored_hand_by_hand_counts_when_it_ends(event, api):
    cup = event(2, "knockout")
    game = cup.draw()["matches"][0]["games"][0]
    ok(api.post(f"games/{game}/hands", {"winner": 2, "points": 120}))
    assert cup.row(2)["played"] == 0
    ok(api.post(f"games/{game}/hands", {"ending": "domino", "out": 2, "pips": [50, 0, 40, 7]}))
    assert (cup.champion, cup.row(2)["points_for"]) == (2, 210)


def test_individuals_meet_one_against_one(event, api):
    cup = event(2, "knockout", entrants="individuals", rules="double-six-solo")
    game = cup.draw()["matches"][0]["games"][0]
    hand = {"ending": "domino", "out": 1, "pips": [0, 12]}
    assert ok(api.post(f"games/{game}/hands", hand))["totals"] == [12, 0]


def test_next_round_pressed_twice_draws_one(event):
    league = event(4, "round-robin")
    assert league.draw(number=1) == league.draw(number=1)
    assert league.state["rounds"] == 1
    refused(league.post("rounds", {"number": 3}), 409)


@pytest.mark.slow
def test_queries_do_not_grow_with_the_field(event, client, django_assert_max_num_queries):
    for count in (4, 24):
        league = event(count, "round-robin")
        league.play(1)
        with django_assert_max_num_queries(63):
            game = league.draw()["matches"][0]["games"][0]
        with django_assert_max_num_queries(25):
            ok(league.api.put(f"games/{game}/result", {"totals": [200, 9]}))
        for page in ("", "rounds/"):
            with django_assert_max_num_queries(11):
                assert client.get(f"/t/{league.id}/{page}").status_code == 200
