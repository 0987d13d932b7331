"""What a withdrawal must leave alone, and what coming back must mend."""

import pytest

from scoring.models import Game
from scoring.services.editing import Edit
from scoring.services.results import clear_result
from tests.sweeps import sweep
from tests.tournaments.event import ok, refused

SWISS = {"format": "swiss", "rounds": 3}
SCHEDULE = {"format": "rotating", "pairing": "schedule", "rounds": 4}


@pytest.mark.parametrize(("disqualify", "champion"), [(False, 1), (True, 2)])
@pytest.mark.parametrize("format", sweep(["knockout", "double-elimination"], daily=["knockout"]))
def test_a_champion_who_goes_home_keeps_the_title(event, format, disqualify, champion):
    cup = event(4, format)
    cup.finish()
    ok(cup.about(1, "withdraw", disqualify=disqualify, reason="Left"))
    assert (cup.champion, cup.places()[0], cup.places()[1][0]) == (champion, (1, champion), 2)


def test_one_who_lost_a_semi_final_stands_above_two_who_did_not_come_to_theirs(event, api):
    cup = event(4, {"format": "knockout", "third_place": True})
    cup.draw()
    ok(api.put(f"games/{cup.match(1, 4)['games'][0]}/result", {"forfeit": [1, 2]}))
    cup.beat(2, 3)
    ok(cup.about(2, "withdraw"))
    assert (cup.champion, sorted(cup.places())) == (2, [(1, 2), (2, 3), (3, 1), (3, 4)])


@pytest.mark.slow
def test_a_schedule_drawn_ahead_costs_later_partners_nothing(event):
    night = event(9, SCHEDULE, entrants="individuals")
    first, *_ahead = [night.draw(target=150 + number) for number in range(4)]
    leaver, partner = (night.seeds[each] for each in first["matches"][0]["sides"][0])
    ok(night.about(leaver, "withdraw"))
    assert {night.seeds[row["entrant"]] for row in night.rows() if row["lost"]} == {leaver, partner}
    assert night.round(1)["matches"][1] == first["matches"][1]
    for number in (2, 3, 4):
        assert leaver not in sum(night.pairs(number), ())
        game = Game.objects.get(pk=night.round(number)["matches"][0]["games"][0])
        assert game.rules["target"] == 149 + number


@pytest.mark.slow
@pytest.mark.parametrize("how", ["return", "late"])
def test_one_who_arrives_is_seated_in_the_rounds_drawn_ahead(event, how):
    night = event(8 if how == "return" else 7, SCHEDULE, entrants="individuals")
    for _ in range(4):
        night.draw()
    if how == "return":
        ok(night.about(8, "withdraw"))
    night.play_round(1)
    ok(night.about(8, "return") if how == "return" else night.enter())
    assert night.row(8)["lost"] == 2
    assert [8 in sum(night.pairs(number), ()) for number in (2, 3, 4)] == [False, True, True]


@pytest.mark.slow
def test_a_bye_drawn_ahead_is_no_win_until_its_round(event):
    night = event(5, SCHEDULE, entrants="individuals")
    for _ in range(4):
        night.draw()
    assert sum(row["wins"] for row in night.rows()) == 1
    night.play_round(1)
    assert sum(row["wins"] for row in night.rows()) == 4


@pytest.mark.parametrize("played", sweep([0, 1], daily=[0]))
@pytest.mark.parametrize(("plan", "kind"), [(SWISS, "pairs"), (SCHEDULE, "individuals")])
def test_a_round_not_begun_is_drawn_again_if_asked(event, plan, kind, played):
    cup = event(9, plan, entrants=kind)
    cup.play(played)
    leaver = cup.sides(cup.draw(target=150)["matches"][0])[0]
    ok(cup.about(leaver, "withdraw", redraw=True))
    again = cup.round(played + 1)
    assert sorted(sum(cup.pairs(), ())) == [seed for seed in range(1, 10) if seed != leaver]
    assert not any(match["finished"] for match in again["matches"])
    assert Game.objects.get(pk=again["matches"][0]["games"][0]).rules["target"] == 150


def test_a_round_with_a_result_is_not_drawn_again(event):
    swiss = event(4, SWISS)
    swiss.draw()
    done, playing = swiss.pairs()
    swiss.beat(*done)
    assert refused(swiss.about(playing[0], "withdraw", redraw=True), 409)["field"] == "redraw"


def test_coming_back_resumes_a_game_with_its_hands(event, api):
    swiss = event(4, SWISS)
    before = swiss.draw()["matches"]
    url = f"games/{before[0]['games'][0]}"
    ok(api.post(f"{url}/hands", {"winner": 1, "points": 80}))
    leaver = swiss.sides(before[0])[0]
    ok(swiss.about(leaver, "withdraw"))
    assert ok(api.get(url))["forfeit"] == [1]
    ok(swiss.about(leaver, "return"))
    game = ok(api.get(url))
    assert (game["totals"], len(game["hands"]), game["finished"]) == ([80, 0], 1, False)
    assert swiss.round()["matches"] == before


def test_a_forfeit_that_the_desk_entered_outlasts_a_return(event, api):
    swiss = event(4, SWISS)
    match = swiss.draw()["matches"][0]
    ok(api.put(f"games/{match['games'][0]}/result", {"forfeit": [1]}))
    for action in ("withdraw", "return"):
        ok(swiss.about(swiss.sides(match)[0], action))
    assert swiss.round()["matches"][0]["winner"] == 2


def test_half_a_pair_cannot_come_back(event, api):
    swiss = event(4, SWISS)
    ok(swiss.about(4, "withdraw"))
    ok(api.put(f"entrants/{swiss.ids[1]}/players", {"players": ["P1a", "P4b"]}))
    said = refused(swiss.about(4, "return"), 409)["message"]
    assert said == "2 players are needed, not 1. Name a substitute first."
    ok(api.put(f"entrants/{swiss.ids[4]}/players", {"players": ["P4a", "P1b"]}))
    ok(swiss.about(4, "return"))


@pytest.mark.slow
def test_a_cleared_result_does_not_put_a_published_round_ahead(event, api):
    night = event(12, {"format": "rotating", "rounds": 3}, entrants="individuals")
    night.play(1)
    second = night.draw()["matches"]
    game = Game.objects.get(pk=night.round(1)["matches"][0]["games"][0])
    clear_result(game=game, edit=Edit(None, "Wrong table"))
    ok(night.enter())
    assert night.round(2)["matches"] == second


def test_a_round_whose_clock_runs_is_kept_and_those_after_it_say_that_they_are_new(event):
    night = event(7, SCHEDULE, entrants="individuals")
    _first, second, _third = (night.draw()["matches"] for _ in range(3))
    ok(night.post("rounds/2/clock/start", {"minutes": 30}))
    ok(night.enter())
    assert night.round(2)["matches"] == second
    assert "drawn again" in str(night.round(3)["notes"])


def test_a_round_that_cannot_be_drawn_again_stays(event):
    swiss = event(5, {"format": "swiss", "rounds": 5})
    drawn = swiss.draw()
    refused(swiss.about(1, "withdraw", redraw=True), 409)
    assert swiss.round() == drawn
