import pytest

from tests.sweeps import sweep
from tests.tournaments.event import ok, refused


@pytest.fixture
def tied(event):
    """Three are level on everything, and two go on to a final."""
    cup = event(3, {"format": "round-robin", "advance": 2, "league": True}, "knockout")
    cup.draw()
    for first, second in ((1, 2), (2, 3), (3, 1)):
        cup.beat(first, second)
    cup.page = f"/t/{cup.id}/desk/tie/"
    return cup


def settle(cup, desk, *seeds, **more):
    sent = {"method": "play-off", "in_order": "1", "entrants": [cup.ids[s] for s in seeds]}
    return desk.post(cup.page, sent | more)


@pytest.mark.slow
def test_an_order_recorded_wrongly_is_recorded_again(tied, desk, api):
    settle(tied, desk, 1, 2, 3)
    tied.play(1)
    [wrong] = ok(api.get(f"{tied.url}/settlements"))
    assert "Play-off: E1 › E2 › E3" in desk.get(f"{tied.page}again/").text
    sent = {"settlement": wrong["id"]}
    assert "Give the reason" in desk.post(f"{tied.page}again/", sent).text
    asked = desk.post(f"{tied.page}again/", sent := sent | {"reason": "Upside down"})
    assert (asked.status_code, "E1 against E2" in asked.text, tied.champion) == (409, True, 1)
    assert desk.post(f"{tied.page}again/", sent | {"void_later": "on"}).status_code == 302
    settle(tied, desk, 3, 2, 1)
    assert (tied.pairs(), tied.champion) == ([(3, 2)], None)
    assert (
        "The tie between E1, E2 and E3 was opened" in desk.get(f"/t/{tied.id}/desk/history/").text
    )
    refused(api.delete(f"{tied.url}/settlements/{wrong['id']}?reason=Again"), 409)


def test_a_lot_is_undone_by_the_api_and_does_not_outlive_its_stage(tied, api):
    ok(tied.post("ties", {"method": "lot"}))
    [lot] = ok(api.get(f"{tied.url}/settlements"))
    ok(api.delete(f"{tied.url}/settlements/{lot['id']}?reason=It+was+to+be+a+play-off"))
    assert refused(tied.post("rounds"), 409)["needs"] == "tie"
    ok(tied.post("ties", {"method": "lot"}))
    for number in (3, 2, 1):
        ok(api.delete(f"{tied.url}/rounds/{number}?reason=Start+again"))
    assert ok(api.get(f"{tied.url}/settlements")) == []


@pytest.mark.slow
def test_the_desk_can_agree_to_void_what_a_settlement_upsets(event, desk):
    cup = event(3, {"format": "round-robin", "advance": 2}, "round-robin")
    cup.finish()
    cup.beat(3, 1, reason="Upside down")
    cup.page = f"/t/{cup.id}/desk/tie/"
    asked = settle(cup, desk, 3, 2, 1)
    assert (asked.status_code, 'name="void_later"' in asked.text) == (409, True)
    assert asked.text.count('name="entrants"') == 3
    assert settle(cup, desk, 3, 2, 1, void_later="on").status_code == 302
    assert set(cup.pairs()[0]) == {2, 3}


@pytest.mark.slow
def test_a_play_off_that_ends_level_says_that_the_tie_stands(tied, client):
    ok(tied.post("ties", {"method": "play-off"}))
    for first, second in ((1, 2), (2, 3), (3, 1)):
        tied.beat(first, second)
    page = client.get(f"/t/{tied.id}/").text
    assert ("By play-off" in page, page.count("The tie stands")) == (False, 3)
    assert {row["settled_by"] for row in tied.rows()} == {None}
    assert "the tie stands" in tied.rows()[0]["reason"]
    ok(tied.post("ties", {"method": "lot"}))
    page = client.get(f"/t/{tied.id}/").text
    assert (page.count("By lot"), "tie stands" in page) == (3, False)


@pytest.mark.parametrize("outsider_at", sweep([0, 1, 2], daily=[1]))
def test_a_lot_that_may_void_results_is_asked_about_before_it_is_drawn(
    event, desk, monkeypatch, outsider_at
):
    cup = event(3, {"format": "round-robin", "advance": 2}, "round-robin")
    cup.finish()
    cup.beat(3, 1, reason="Upside down")
    drawn = []

    def shuffle(_random, order):
        order.insert(outsider_at, order.pop(order.index(cup.ids[3])))
        drawn.append(list(order))

    monkeypatch.setattr("secrets.SystemRandom.shuffle", shuffle)
    asked = desk.post(page := f"/t/{cup.id}/desk/tie/", {"method": "lot"})
    assert (asked.status_code, "has not been drawn" in asked.text, drawn) == (409, True, [])
    assert 'name="void_later"' in asked.text
    assert desk.post(page, {"method": "lot", "void_later": "on"}).status_code == 302
    assert [row["entrant"] for row in cup.rows(1)] == drawn[0]
    assert cup.round()["matches"][0]["finished"] == (outsider_at == 2)
