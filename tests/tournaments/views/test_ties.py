import pytest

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
