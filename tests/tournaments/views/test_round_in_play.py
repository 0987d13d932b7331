"""The desk, the hall and the API agree on the round in play, and it does not go back."""

import pytest

from tests.tournaments.event import ok
from tests.tournaments.views.secretary import Secretary


def phases(cup):
    return cup.schedule["rounds"]


@pytest.mark.slow
def test_a_cleared_result_is_owed_and_the_desk_stays_in_its_round(event, owner, client):
    cup = event(8, {"format": "swiss", "rounds": 4})
    cup.play(2)
    cup.draw()
    desk = Secretary(owner, cup)
    cup.clear(cleared := cup.round(1)["matches"][0])
    desk.look()
    assert desk.state["round"] == 3
    assert "Saved" in desk.types(1, 200, 77)
    assert [cup.round(n)["matches"][0]["finished"] for n in (1, 3)] == [False, True]
    for page in ("rounds/", "screen/", "", f"players/{cup.ids[1]}/"):
        assert client.get(f"/t/{cup.id}/{page}").context["round"].number == 3
    assert "Your result of round 1 is missing" in client.get(f"/t/{cup.id}/{page}").text
    owed = desk.page.text.partition('id="owed"')[2].partition("</section>")[0]
    assert ("Round 1" in owed, cleared["id"] in owed) == (True, True)
    assert (phases(cup), cup.schedule["in_play"]) == (["owing", "done", "in-play"], 3)


def test_clearing_an_old_result_leads_to_the_round_in_play_which_points_to_it(event, owner):
    cup = event(4, {"format": "swiss", "rounds": 3})
    cup.play(1)
    cup.draw()
    desk, match = Secretary(owner, cup), cup.round(1)["matches"][0]
    assert 'href="#owed"' not in desk.page.text
    url = f"/matches/{match['id']}/"
    game = desk.client.get(url).context["games"][0][1].game
    values = {"game": game.pk, "revision": game.revision, "outcome": "clear", "reason": "Typo"}
    page = desk.client.post(url, values, follow=True)
    assert (page.context["round"].number, 'href="#owed"' in page.text) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("cleared", [1, 2])
def test_a_round_drawn_ahead_stays_in_play_once_it_is_reached(event, cleared):
    cup = event(6, "round-robin")
    for _round in range(4):
        cup.draw()
    assert phases(cup) == ["in-play", "ahead", "ahead", "ahead"]
    cup.play_round(2)
    assert cup.schedule["in_play"] == 1
    cup.play_round(1)
    cup.clear(cup.round(cleared)["matches"][0])
    assert (cup.schedule["in_play"], phases(cup)[cleared - 1]) == (3, "owing")


def test_starting_a_rounds_clock_puts_it_in_play_and_stopping_it_does_not_go_back(event):
    cup = event(4, "round-robin")
    cup.draw()
    cup.draw()
    ok(cup.post("rounds/2/clock/start", {"minutes": 40}))
    ok(cup.post("rounds/2/clock/stop"))
    assert phases(cup) == ["owing", "in-play"]


@pytest.mark.slow
def test_taking_a_round_back_returns_to_the_one_before(event, api):
    cup = event(4, "swiss")
    cup.play(1)
    cup.draw()
    ok(api.delete(f"{cup.url}/rounds/2"))
    assert (cup.schedule["in_play"], phases(cup)) == (1, ["done"])


@pytest.mark.slow
def test_a_match_goes_through_its_phases(event, api):
    cup = event(6, {"format": "round-robin", "best_of": 3}, tables=2)
    cup.draw()

    def first():
        match, now = cup.round()["matches"][0], cup.schedule
        return now["matches"][match["id"]], [now["games"][game] for game in match["games"]]

    assert list(cup.schedule["matches"].values()) == ["due", "due", "queued"]
    game = cup.round()["matches"][0]["games"][0]
    ok(api.post(f"games/{game}/hands", {"winner": 1, "points": 120}))
    assert first() == ("in-play", ["in-play"])
    ok(api.post(f"games/{game}/hands", {"winner": 1, "points": 120}))
    assert first() == ("in-play", ["finished", "due"])
    cup.beat(*cup.pairs()[0])
    assert first() == ("finished", ["finished", "finished"])
    ok(cup.about(cup.pairs()[1][0], "withdraw"))
    assert list(cup.schedule["matches"].values()) == ["finished", "conceded", "due"]
